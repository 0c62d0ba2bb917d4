"""Sahara's API, with the vanilla plugin. There is no engine, so no cluster can be launched."""

import keystone
import oslo
import standin
from daemon import Daemon
from environments import SAHARA
from identity import REGION, Account, Identity
from service import Service

DAEMON = Daemon("sahara")

_SERVICE_USER = Account("sahara", "lab-sahara-password-6e2c0a9d47b1", "service")


def start() -> None:
    auth_url = keystone.auth_url()
    config = {
        "DEFAULT": {
            "transport_url": "fake://",
            "plugins": "vanilla",
            "os_region_name": REGION,
            "api_paste_config": str(SAHARA.path / "etc" / "sahara" / "api-paste.ini"),
        },
        "database": oslo.database(DAEMON),
        "keystone_authtoken": {
            "auth_type": "password",
            "www_authenticate_uri": auth_url,
            **_SERVICE_USER.auth(auth_url),
        },
        "trustee": _SERVICE_USER.auth(auth_url),
    }
    oslo.start(DAEMON, config, SAHARA)


def register(identity: Identity) -> None:
    identity.add_account(_SERVICE_USER, "admin", "service")
    identity.add_service("sahara", "data-processing", f"{DAEMON.url}/v1.1/%(project_id)s")


SERVICE = Service(
    DAEMON, start, software=(SAHARA,), needs=(keystone.SERVICE, standin.SERVICE), register=register
)
