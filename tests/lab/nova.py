"""Nova, with two hosts whose hypervisor runs nothing."""

import base64

import cinder
import keystone
import neutron
import oslo
import placement
from daemon import Daemon
from environments import CLOUD
from identity import ADMIN, MEMBER, REGION, Identity
from service import Service

DAEMON = Daemon("nova")

_FLAVORS = (
    {"id": "1", "name": "m1.tiny", "ram": 512, "vcpus": 1, "disk": 1},
    {"id": "2", "name": "m1.small", "ram": 2048, "vcpus": 1, "disk": 20},
    {"id": "3", "name": "m1.medium", "ram": 4096, "vcpus": 2, "disk": 40},
    {"id": "4", "name": "m1.large", "ram": 8192, "vcpus": 4, "disk": 80},
)
_KEY_PAIRS = ("ops", "ops2")
_SECOND_ZONE, _ITS_HOST = "az2", "compute2"


def start() -> None:
    # Its hosts report to Placement as they start.
    placement.DAEMON.wait_until_ready()
    config = {
        "DEFAULT": oslo.defaults(DAEMON)
        | {
            "compute_driver": "fake.LabDriver",
            "allow_resize_to_same_host": "true",
            # No agent reports that a port is plugged in.
            "vif_plugging_is_fatal": "false",
            "vif_plugging_timeout": "0",
            "block_device_allocate_retries_interval": "1",
            # A busy machine must not make a host look dead.
            "report_interval": "60",
            "service_down_time": "3600",
        },
        "database": oslo.database("nova"),
        "api_database": oslo.database("nova_api"),
        "keystone_authtoken": keystone.token_checking(),
        "service_user": keystone.service_client() | {"send_service_user_token": "true"},
        "placement": keystone.service_client(),
        "neutron": keystone.service_client(),
        "cinder": keystone.service_client() | {"os_region_name": REGION},
        "oslo_concurrency": {"lock_path": "locks"},
        "oslo_messaging_notifications": {"driver": "noop"},
        "quota": {"driver": "nova.quota.NoopQuotaDriver"},
        "vnc": {"enabled": "false"},
    }
    oslo.start(DAEMON, "nova", config, CLOUD)


def register(identity: Identity) -> None:
    identity.add_service("nova", "compute", f"{DAEMON.url}/v2.1")


def seed() -> None:
    admin, member = (keystone.api_as(who, f"{DAEMON.url}/v2.1") for who in (ADMIN, MEMBER))
    for flavor in _FLAVORS:
        if not admin.find("flavors", name=str(flavor["name"])):
            admin.call("POST", "/flavors", {"flavor": flavor})

    new_zone = {"aggregate": {"name": _SECOND_ZONE, "availability_zone": _SECOND_ZONE}}
    zone = admin.find("os-aggregates", name=_SECOND_ZONE)
    zone = zone or admin.call("POST", "/os-aggregates", new_zone)["aggregate"]
    if not zone.get("hosts"):
        admin.call("POST", f"/os-aggregates/{zone['id']}/action", {"add_host": {"host": _ITS_HOST}})

    present = {pair["keypair"]["name"] for pair in member.call("GET", "/os-keypairs")["keypairs"]}
    for name in set(_KEY_PAIRS) - present:
        member.call("POST", "/os-keypairs", {"keypair": {"name": name, "public_key": _key(name)}})


def _key(name: str) -> str:
    """A well-formed public key, for which nobody has the private one."""
    fields = (b"ssh-ed25519", name.encode().ljust(32))
    encoded = b"".join(len(field).to_bytes(4, "big") + field for field in fields)
    return f"ssh-ed25519 {base64.b64encode(encoded).decode()}"


SERVICE = Service(
    DAEMON,
    start,
    software=(CLOUD,),
    needs=(placement.SERVICE, neutron.SERVICE, cinder.SERVICE),
    register=register,
    seed=seed,
)
