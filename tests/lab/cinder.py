"""Cinder, with a driver that stores nothing."""

import glance
import keystone
import oslo
from daemon import Daemon
from environments import CLOUD
from identity import Identity
from service import Service

DAEMON = Daemon("cinder")


def start() -> None:
    shipped = CLOUD.path / "etc" / "cinder"
    config = {
        "DEFAULT": oslo.defaults(DAEMON)
        | {f"quota_{kind}": "-1" for kind in ("volumes", "gigabytes", "snapshots")}
        | {
            "api_paste_config": str(shipped / "api-paste.ini"),
            "resource_query_filters_file": str(shipped / "resource_filters.json"),
            "enabled_backends": "lab",
            "scheduler_driver_init_wait_time": "1",
            # Cinder has only the zone nova, and a server in another may boot from a volume.
            "allow_availability_zone_fallback": "true",
        },
        "database": oslo.database("cinder"),
        "keystone_authtoken": keystone.token_checking(),
        "service_user": keystone.service_client() | {"send_service_user_token": "true"},
        "nova": keystone.service_client(),
        "oslo_concurrency": {"lock_path": "locks"},
        "lab": {"volume_driver": "drivers.volumes.Driver", "volume_backend_name": "lab"},
    }
    oslo.start(DAEMON, "cinder", config, CLOUD)


def register(identity: Identity) -> None:
    # Older clients know Cinder only by the second type.
    for name, service_type in (("cinder", "block-storage"), ("cinderv3", "volumev3")):
        identity.add_service(name, service_type, f"{DAEMON.url}/v3/%(project_id)s")


SERVICE = Service(DAEMON, start, software=(CLOUD,), needs=(glance.SERVICE,), register=register)
