"""A stand-in for Nova and Neutron, which cannot run in the lab."""

import keystone
import oslo
from daemon import Daemon
from environments import SERVICES
from identity import Identity
from service import Service

DAEMON = Daemon("standin")


def start() -> None:
    oslo.start(DAEMON, {"keystone": {"url": keystone.auth_url()}})


def register(identity: Identity) -> None:
    identity.add_service("nova", "compute", f"{DAEMON.url}/compute/v2.1")
    identity.add_service("neutron", "network", f"{DAEMON.url}/networking")


SERVICE = Service(DAEMON, start, software=(SERVICES,), needs=(keystone.SERVICE,), register=register)
