"""Glance, with images that hold a few bytes and never boot."""

import keystone
import oslo
from daemon import Daemon
from environments import CLOUD
from identity import ADMIN, Identity
from service import Service

DAEMON = Daemon("glance")

_IMAGES = ("debian-12", "debian-13", "cirros")


def start() -> None:
    def store(name: str) -> dict[str, str]:
        return {"filesystem_store_datadir": str(DAEMON.folder / name)}

    config = {
        "DEFAULT": oslo.defaults(DAEMON)
        | {"enabled_backends": "file:file", "enabled_import_methods": "[]"},
        "database": oslo.database("glance"),
        "keystone_authtoken": keystone.token_checking(),
        "paste_deploy": {
            "flavor": "keystone",
            "config_file": str(CLOUD.path / "etc" / "glance" / "glance-api-paste.ini"),
        },
        "glance_store": {"default_backend": "file"},
        "file": store("images"),
        "os_glance_staging_store": store("staging"),
        "os_glance_tasks_store": store("tasks"),
    }
    oslo.start(DAEMON, "glance", config, CLOUD, config_file="glance-api.conf")


def register(identity: Identity) -> None:
    identity.add_service("glance", "image", DAEMON.url)


def seed() -> None:
    api = keystone.api_as(ADMIN, f"{DAEMON.url}/v2")
    fields = {"visibility": "public", "disk_format": "raw", "container_format": "bare"}
    for name in _IMAGES:
        image = api.find("images", name=name) or api.call(
            "POST", "/images", fields | {"name": name}
        )
        if image["status"] == "queued":
            api.call("PUT", f"/images/{image['id']}/file", name.encode().ljust(1024))


SERVICE = Service(
    DAEMON, start, software=(CLOUD,), needs=(keystone.SERVICE,), register=register, seed=seed
)
