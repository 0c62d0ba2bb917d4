"""The clients' configuration, and the variables that point a shell at it."""

import getpass
import json
import os
import shlex
import textwrap
from pathlib import Path

import keystone
import kubernetes
from api import Account
from environments import DEMO, PEERS, PROGRAMS, TOOLS
from identity import ADMIN, MEMBER, REGIONS
from layout import HOST, INSTANCE, ROOT, isolated_environ, write

_ANSIBLE = INSTANCE / "ansible"
_BIN = INSTANCE / "bin"
_COLLECTIONS = INSTANCE / "collections"
_SALT = INSTANCE / "salt"

_PEER_COLLECTIONS = ("openstack/cloud", "kubernetes/core")
# The demo's clients are a part of the tools, and serve where those are not installed.
_PATH = os.pathsep.join(map(str, (ROOT / "bin", TOOLS.path / "bin", DEMO.path / "bin", _BIN)))
_VARIABLES = {
    "OS_CLOUD": "lab",
    "OS_CLIENT_CONFIG_FILE": str(INSTANCE / "clouds.yaml"),
    "OS_CLIENT_SECURE_FILE": str(INSTANCE / "secure.yaml"),
    "KUBECONFIG": str(INSTANCE / "kubeconfig"),
    "KUBECACHEDIR": str(INSTANCE / "kube-cache"),
    "KUBERC": "off",
    "ANSIBLE_CONFIG": str(_ANSIBLE / "ansible.cfg"),
    "ANSIBLE_COLLECTIONS_PATH": str(_COLLECTIONS),
    "ANSIBLE_HOME": str(_ANSIBLE),
    "ANSIBLE_REMOTE_TMP": str(_ANSIBLE / "remote-tmp"),
    "SALT_CONFIG_DIR": str(_SALT),
    # Where this is set, every start of Ansible and Salt compiles them anew.
    "PYTHONDONTWRITEBYTECODE": "",
    "no_proxy": f"{HOST},localhost",
    "NO_PROXY": f"{HOST},localhost",
}


def configure() -> None:
    """Stopped services are named too, so that no client goes on to the machine's own."""
    _configure_openstack()
    _configure_kubectl()
    _configure_ansible()
    _configure_salt()
    exports = [f"export {name}={shlex.quote(value)}\n" for name, value in _VARIABLES.items()]
    exports.append(f'export PATH={shlex.quote(_PATH)}:"$PATH"\n')
    write(INSTANCE / "env", "".join(exports))


def environ() -> dict[str, str]:
    """The variables of a shell that has read .lab/env and knows no other cloud."""
    path = os.pathsep.join([_PATH, *os.get_exec_path()])
    return isolated_environ() | _VARIABLES | {"PATH": path}


def _configure_openstack() -> None:
    clouds = {"lab": _cloud(MEMBER), "lab-admin": _cloud(ADMIN)}
    _write_yaml(INSTANCE / "clouds.yaml", {"clouds": clouds})
    # Without a file here, clients would go on to the machine's own.
    _write_yaml(INSTANCE / "secure.yaml", {"clouds": {}})


def _cloud(account: Account) -> dict[str, object]:
    return {
        "auth": account.auth(keystone.auth_url()),
        # Where there are two, this is the one that is not Heat's default.
        "region_name": REGIONS[-1],
        "identity_api_version": 3,
    }


def _configure_kubectl() -> None:
    _write_yaml(INSTANCE / "kubeconfig", kubernetes.kubeconfig())
    # Its own folder has programs, such as openssl, that would hide the machine's.
    _link(_BIN / "kubectl", PROGRAMS.bin / "kubectl")


def _configure_ansible() -> None:
    settings = """\
        [defaults]
        inventory = inventory.yaml
        """
    write(_ANSIBLE / "ansible.cfg", textwrap.dedent(settings))
    python = "{{ ansible_playbook_python }}"
    localhost = {"ansible_connection": "local", "ansible_python_interpreter": python}
    _write_yaml(_ANSIBLE / "inventory.yaml", {"all": {"hosts": {"localhost": localhost}}})

    _link_collection("tenon/cloud", ROOT / "ansible_collection")
    for peers in PEERS.path.glob("lib/python*/site-packages/ansible_collections"):
        for name in _PEER_COLLECTIONS:
            _link_collection(name, peers / name)


def _link_collection(name: str, target: Path) -> None:
    _link(_COLLECTIONS / "ansible_collections" / name, target)


def _link(link: Path, target: Path) -> None:
    if link.resolve() != target.resolve():
        link.parent.mkdir(parents=True, exist_ok=True)
        link.unlink(missing_ok=True)
        link.symlink_to(target)


def _configure_salt() -> None:
    minion = {
        "id": "lab",
        "user": getpass.getuser(),
        "root_dir": str(_SALT),
        "file_client": "local",
        "file_roots": {"base": [str(ROOT / "examples" / "salt")]},
        "pillar_roots": {"base": [str(_SALT / "pillar")]},
        "metadata_server_grains": False,
        "enable_fqdns_grains": False,
        "enable_gpu_grains": False,
    }
    _write_yaml(_SALT / "minion", minion)


def _write_yaml(path: Path, document: object) -> None:
    """JSON is YAML, and the standard library can write it."""
    write(path, json.dumps(document, indent=2, ensure_ascii=False) + "\n")
