"""Placement, in which Nova's scheduler finds hosts."""

import keystone
import oslo
from daemon import Daemon
from environments import CLOUD
from identity import Identity
from service import Service

DAEMON = Daemon("placement")


def start() -> None:
    config = {
        "keystone_authtoken": keystone.token_checking(),
        "placement_database": oslo.database("placement") | {"sync_on_startup": "true"},
    }
    oslo.start(DAEMON, "placement", config, CLOUD)


def register(identity: Identity) -> None:
    identity.add_service("placement", "placement", DAEMON.url)


SERVICE = Service(DAEMON, start, software=(CLOUD,), needs=(keystone.SERVICE,), register=register)
