"""Heat, with trusts and a stack user domain, as in production."""

from pathlib import Path

import keystone
import mysql
import oslo
from daemon import Daemon
from environments import OLD_HEAT, SERVICES
from identity import REGION, SERVICE_USER, Identity
from service import Service
from setups import SETUP

DAEMON = Daemon("heat")

_SOFTWARE = OLD_HEAT if SETUP.has_old_heat else SERVICES
_DOMAIN = "heat"
_DOMAIN_ADMIN = "heat_domain_admin"
_DOMAIN_PASSWORD = "lab-heat-domain-password-5b0e83f6c2a9"


def start() -> None:
    auth_url = keystone.auth_url()
    shipped = _SOFTWARE.path / "etc" / "heat"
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
            "heat_metadata_server_url": f"{DAEMON.url}/cfn",
            "heat_waitcondition_server_url": f"{DAEMON.url}/cfn/v1/waitcondition",
            "hidden_stack_tags": "hidden-by-the-cloud",
            "max_stacks_per_tenant": "100000",
            # At the default of 1,000, Heat cannot preview the benchmark's stack of that size.
            "max_resources_per_stack": "5000",
            "max_software_configs_per_tenant": "100000",
            "max_software_deployments_per_tenant": "100000",
            **SETUP.heat_options,
        },
        "database": mysql.heat_database() if SETUP.has_mysql else oslo.database("heat"),
        "ec2authtoken": keystone.service_client() | {"endpoint_override": keystone.DAEMON.url},
        "paste_deploy": {"api_paste_config": str(shipped / "api-paste.ini")},
        "clients_keystone": {"auth_uri": auth_url},
        "keystone_authtoken": keystone.token_checking(),
        # No project: the trust is the scope.
        "trustee": {
            "auth_type": "password",
            "auth_url": auth_url,
            "username": SERVICE_USER.username,
            "password": SERVICE_USER.password,
            "user_domain_id": "default",
        },
    }
    if SETUP.has_mysql:
        mysql.DAEMON.wait_until_ready()
    program = "old_heat" if SETUP.has_old_heat else "heat"
    oslo.start(DAEMON, program, config, _SOFTWARE, config_file="heat.conf")


def register(identity: Identity) -> None:
    identity.add_service("heat", "orchestration", f"{DAEMON.url}/v1/%(project_id)s")
    identity.add_service("heat-cfn", "cloudformation", f"{DAEMON.url}/cfn/v1")

    identity.ensure("role", {"name": "heat_stack_user"})
    domain_id = identity.ensure("domain", {"name": _DOMAIN})
    admin = {"name": _DOMAIN_ADMIN, "domain_id": domain_id}
    admin_id = identity.ensure("user", admin, password=_DOMAIN_PASSWORD)
    identity.grant("admin", admin_id, f"domains/{domain_id}")


_NEEDS = (keystone.SERVICE, mysql.SERVICE) if SETUP.has_mysql else (keystone.SERVICE,)
SERVICE = Service(DAEMON, start, software=(_SOFTWARE,), needs=_NEEDS, register=register)
