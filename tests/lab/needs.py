"""What each of the Makefile's commands needs installed and running."""

from dataclasses import dataclass

import cinder
import downloads
import environments
import etcd
import glance
import heat
import issuer
import keystone
import kubernetes
import mysql
import neutron
import nova
import placement
import sahara
from layout import LabError
from service import Service, Software, in_starting_order


@dataclass(frozen=True)
class Needs:
    services: tuple[Service, ...] = ()
    software: tuple[Software, ...] = ()


SERVICES = (
    keystone.SERVICE,
    heat.SERVICE,
    placement.SERVICE,
    glance.SERVICE,
    *neutron.SERVICES,
    cinder.SERVICE,
    nova.SERVICE,
    sahara.SERVICE,
    etcd.SERVICE,
    issuer.SERVICE,
    kubernetes.SERVICE,
)

_TEST_SOFTWARE = (
    *(software for service in (*SERVICES, mysql.SERVICE) for software in service.software),
    environments.OLD_HEAT,
    environments.TOOLS,
    environments.PEERS,
    environments.SALT_3006,
    environments.RELEASE,
    *environments.VERSIONS,
    downloads.AGENT,
    downloads.BACKEND,
)

COMMANDS = {
    "demo": Needs((heat.SERVICE, nova.SERVICE), (environments.DEMO,)),
    "lint": Needs(software=(environments.LINT,)),
    "dist": Needs(software=(environments.RELEASE,)),
    "bench": Needs(
        (heat.SERVICE, kubernetes.SERVICE),
        (environments.TOOLS, environments.PEERS, environments.SALT_3006, environments.SALT_PEERS),
    ),
    # Each test starts the services that it needs.
    "test": Needs(software=_TEST_SOFTWARE),
    "all": Needs(SERVICES, _TEST_SOFTWARE),
}

# A service that is asked for by name comes with the clients that talk to it.
NAMED = COMMANDS | {
    service.daemon.name: Needs((service,), (environments.TOOLS,)) for service in SERVICES
}


def of(names: list[str]) -> Needs:
    """All that these commands and services need, or with no name, the whole lab."""
    if unknown := [name for name in names if name not in NAMED]:
        raise LabError(f"nothing is called {unknown[0]}; choose from {', '.join(NAMED)}")
    chosen = [NAMED[name] for name in names or ["all"]]
    services = in_starting_order(service for needs in chosen for service in needs.services)
    software = [item for service in services for item in service.software]
    software += [item for needs in chosen for item in needs.software]
    return Needs(tuple(services), tuple(dict.fromkeys(software)))
