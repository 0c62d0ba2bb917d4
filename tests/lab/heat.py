"""Heat, with trusts and a stack user domain, as in production."""

from pathlib import Path

import keystone
import oslo
from daemon import Daemon
from environments import SERVICES
from identity import REGION, Account, Identity
from service import Service

DAEMON = Daemon("heat")

_SERVICE_USER = Account("heat", "lab-heat-password-92d4b7e1a5c8", "service")
_DOMAIN = "heat"
_DOMAIN_ADMIN = "heat_domain_admin"
_DOMAIN_PASSWORD = "lab-heat-domain-password-5b0e83f6c2a9"


def start() -> None:
    auth_url = keystone.auth_url()
    shipped = SERVICES.path / "etc" / "heat"
    config = {
        "DEFAULT": {
            "host": "lab",
            "transport_url": "fake://",
            # A parent stack's request holds a thread while its children's are served.
            "executor_thread_pool_size": "256",
            "auth_encryption_key": "lab-key-of-thirty-two-characters",
            "region_name_for_services": REGION,
            "environment_dir": str(Path(__file__).parent / "heat-environment"),
            # Their defaults are folders of the machine. These do not exist.
            "template_dir": "templates",
            "plugin_dirs": "plugins",
            "stack_user_domain_name": _DOMAIN,
            "stack_domain_admin": _DOMAIN_ADMIN,
            "stack_domain_admin_password": _DOMAIN_PASSWORD,
            # CFN signal URLs are built from these, but the CFN API is not served.
            "heat_metadata_server_url": DAEMON.url,
            "heat_waitcondition_server_url": f"{DAEMON.url}/v1/waitcondition",
            "max_stacks_per_tenant": "100000",
            "max_software_configs_per_tenant": "100000",
            "max_software_deployments_per_tenant": "100000",
        },
        "database": oslo.database(DAEMON),
        "paste_deploy": {"api_paste_config": str(shipped / "api-paste.ini")},
        "clients_keystone": {"auth_uri": auth_url},
        "keystone_authtoken": {
            "auth_type": "password",
            "www_authenticate_uri": auth_url,
            **_SERVICE_USER.auth(auth_url),
        },
        # No project: the trust is the scope.
        "trustee": {
            "auth_type": "password",
            "auth_url": auth_url,
            "username": _SERVICE_USER.username,
            "password": _SERVICE_USER.password,
            "user_domain_id": "default",
        },
    }
    oslo.start(DAEMON, config)


def register(identity: Identity) -> None:
    identity.add_account(_SERVICE_USER, "admin", "service")
    identity.add_service("heat", "orchestration", f"{DAEMON.url}/v1/%(project_id)s")

    identity.ensure("role", {"name": "heat_stack_user"})
    domain_id = identity.ensure("domain", {"name": _DOMAIN})
    admin = {"name": _DOMAIN_ADMIN, "domain_id": domain_id}
    admin_id = identity.ensure("user", admin, password=_DOMAIN_PASSWORD)
    identity.grant("admin", admin_id, f"domains/{domain_id}")


SERVICE = Service(DAEMON, start, software=(SERVICES,), needs=(keystone.SERVICE,), register=register)
