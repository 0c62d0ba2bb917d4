"""Sahara's API, with the vanilla plugin. There is no engine, so no cluster can be launched."""

import keystone
import nova
import oslo
from daemon import Daemon
from environments import SAHARA
from identity import REGION, SERVICE_USER, Identity
from service import Service

DAEMON = Daemon("sahara")


def start() -> None:
    config = {
        "DEFAULT": {
            "transport_url": "fake://",
            "plugins": "vanilla",
            "os_region_name": REGION,
            "api_paste_config": str(SAHARA.path / "etc" / "sahara" / "api-paste.ini"),
        },
        "database": oslo.database("sahara"),
        "keystone_authtoken": keystone.token_checking(),
        "trustee": SERVICE_USER.auth(keystone.auth_url()),
    }
    oslo.start(DAEMON, "sahara", config, SAHARA)


def register(identity: Identity) -> None:
    identity.add_service("sahara", "data-processing", f"{DAEMON.url}/v1.1/%(project_id)s")


SERVICE = Service(DAEMON, start, software=(SAHARA,), needs=(nova.SERVICE,), register=register)
