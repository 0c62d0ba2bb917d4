"""Keystone, with an administrator and an ordinary project member."""

import base64
import os
import secrets

import oslo
from api import Account, Api
from daemon import Daemon
from environments import SERVICES
from identity import ADMIN, MEMBER, REGION, REGIONS, SERVICE_USER, Identity
from layout import LabError, read, write
from service import Service

DAEMON = Daemon("keystone")


def auth_url() -> str:
    return f"{DAEMON.url}/v3"


def api_as(account: Account, url: str) -> Api:
    return Api(url, account.sign_in(auth_url()))


def service_client() -> dict[str, str]:
    """The settings with which one service calls another."""
    return {"auth_type": "password", "region_name": REGION, **SERVICE_USER.auth(auth_url())}


def token_checking() -> dict[str, str]:
    """A service's section keystone_authtoken."""
    checking = {"www_authenticate_uri": auth_url(), "service_token_roles_required": "true"}
    return service_client() | checking


def start() -> None:
    config = {
        "database": oslo.database("keystone"),
        "identity": {"password_hash_rounds": _bcrypt_rounds()},
        "auth": {"methods": "password,token,application_credential,ec2credential,openid"},
        "cache": {"enabled": "true", "backend": "dogpile.cache.memory"},
        "fernet_tokens": {"key_repository": _key_repository("token-keys")},
        "fernet_receipts": {"key_repository": _key_repository("receipt-keys")},
        "credential": {"key_repository": _key_repository("credential-keys")},
        "bootstrap": {"password": ADMIN.password, "region": REGION, "url": auth_url()},
    }
    oslo.start(DAEMON, "keystone", config)


def register(identity: Identity) -> None:
    identity.add_account(MEMBER, "member")
    identity.add_account(SERVICE_USER, "admin", "service")
    for region in REGIONS:
        identity.add_region(region)
    identity.add_service("keystone", "identity", auth_url())


def _bcrypt_rounds() -> str:
    """Stored passwords keep the cost that they were hashed at, so it is set once for a lab."""
    record = DAEMON.folder / "bcrypt-rounds"
    recorded = read(record)
    rounds = os.environ.get("LAB_BCRYPT_ROUNDS") or recorded or "4"
    if not (rounds.isdecimal() and 4 <= int(rounds) <= 31):
        raise LabError(f"LAB_BCRYPT_ROUNDS is {rounds!r}; give a number from 4 to 31")
    if recorded and rounds != recorded:
        raise LabError(
            f"this lab was made with LAB_BCRYPT_ROUNDS={recorded}; "
            "for a new one, run `make lab-down` and remove .lab/state"
        )
    write(record, rounds)
    return rounds


def _key_repository(name: str) -> str:
    folder = DAEMON.folder / name
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    for key in (folder / "0", folder / "1"):
        if not key.exists():
            write(key, base64.urlsafe_b64encode(secrets.token_bytes(32)).decode())
    return name


SERVICE = Service(DAEMON, start, software=(SERVICES,), register=register)
