"""The example of a whole cluster's secrets, from nothing to converged, rotated and pruned."""

import json
import uuid
from base64 import b64decode
from pathlib import Path

import pytest

from harness import containers, lab, leaks, manual
from harness.ansible import Playbook
from harness.kube import Kube
from harness.tls import self_signed

metal = containers.metal
site = containers.site

pytestmark = pytest.mark.trial("secrets", share=2)

EXAMPLE = lab.ROOT / "examples/cluster"
WRITABLE = ("/tmp", "/var/tmp", "/var/log", "/run/lab/home")
KINDS = {
    "database": "Opaque",
    "ingress": "kubernetes.io/tls",
    "payments": "Opaque",
    "pull": "kubernetes.io/dockerconfigjson",
    "signing": "Opaque",
}


class Cluster:
    def __init__(self, sandbox, kube):
        self.kube, self.prefix = kube, lab.unique_name()
        self.token, self.password = (f"value-{uuid.uuid4().hex}" for _ in range(2))
        for file in EXAMPLE.iterdir():
            sandbox.write(f"cluster/{file.name}", file.read_text().replace("example-", self.prefix))
        (sandbox.root / "cluster/files").mkdir()
        self.key = Path(self_signed(sandbox.root / "cluster/files", "ingress").key).read_text()
        self.seen = {self.token, self.password, self.key.splitlines()[2]}

    def namespaces(self):
        names = [name for name in self.kube.names("namespaces") if name.startswith(self.prefix)]
        return {name.removeprefix(self.prefix): Kube(name) for name in names}

    def secrets(self):
        """Return every secret's version and data, and note its values for the search."""
        found = {}
        for team, namespace in self.namespaces().items():
            for name, secret in namespace.all("secrets").items():
                data = {key: b64decode(v).decode() for key, v in secret["data"].items()}
                assert secret["type"] == KINDS.get(name, "Opaque")
                found[team, name] = secret["metadata"]["resourceVersion"], data
                self.seen |= {data[key] for key in ("password", "key") if key in data}
        return found

    def live(self, run):
        """`run` takes check mode and the example's variables, and returns the task's result."""
        preview = run(True)
        assert (preview.outcome, len(preview.raw["secrets"])) == ("changed", 60)
        assert self.namespaces() == {}

        assert run(False).outcome == "changed"
        first = self.secrets()
        self._is_as_described(first)
        cart = self.namespaces()["cart"]
        cart.create_deployment("app")
        cart.create("secrets", {"metadata": {"name": "theirs"}, "stringData": {"a": "b"}})
        first = self.secrets()
        assert (run(False).outcome, self.secrets()) == ("ok", first)

        assert run(False, password_version=2).outcome == "changed"
        second = self.secrets()
        rotated = {key for key in first if first[key][1] != second[key][1]}
        assert rotated == {(team, "database") for team in self.namespaces()}
        assert cart.restarts("app") == 1

        later = {"password_version": 2, "retired": [f"{self.prefix}cart", f"{self.prefix}mail"]}
        steps = run(True, **later).raw["plan"]["resources"]
        assert [step["action"] for step in steps] == ["delete", "delete"]
        assert self.secrets() == second
        assert run(False, **later).outcome == "changed"
        del second["cart", "payments"], second["mail", "payments"]
        assert (run(False, **later).outcome, self.secrets()) == ("ok", second)

    def _is_as_described(self, secrets):
        def values(name, key):
            return [data[key] for (_, found), (_, data) in secrets.items() if found == name]

        assert len(secrets) == 60
        assert values("payments", "token") == [self.token] * 12
        assert values("ingress", "tls.key") == [self.key] * 12
        assert len(set(values("database", "password"))) == 12
        assert len(set(values("signing", "key"))) == 1
        for config in values("pull", ".dockerconfigjson"):
            assert [a["password"] for a in json.loads(config)["auths"].values()] == [
                self.password
            ] * 2

    def leaves_no_trace(self, outputs, folders):
        values = sorted(self.seen)
        assert len(values) == 3 + 24 + 1
        assert leaks.shown_in("".join(outputs), values) == []
        assert leaks.files_showing(folders, values) == []
        planted = folders[0] / "planted"
        planted.write_text(json.dumps(self.namespaces()["cart"].get("secrets", "database")))
        assert leaks.files_showing(folders, values) == [planted]


@pytest.fixture
def cluster(sandbox, kube):
    made = Cluster(sandbox, kube)
    yield made
    for namespace in made.namespaces().values():
        namespace.clean_up()


def test_from_ansible_over_ssh(cluster, sandbox, site, metal):
    log, outputs = sandbox.home / "ansible.log", []
    sandbox.env.update(
        ANSIBLE_VAULT_PASSWORD_FILE=str(sandbox.write("password", "vault-password")),
        ANSIBLE_LOG_PATH=str(log),
        ANSIBLE_TRANSPORT="ssh",
        ANSIBLE_HOME=str(sandbox.home / "ansible"),
    )
    vault = {"vault_payments_token": cluster.token, "vault_registry_password": cluster.password}
    sandbox.write("cluster/vault.yaml", vault)
    encrypt = manual.example("docs/cluster-secrets.md", "ansible-vault encrypt")
    assert sandbox.run("sh", "-ec", f"cd cluster; {encrypt}").returncode == 0
    metal.give_kubeconfig("metal")
    path = sandbox.root / "cluster/playbook.yaml"
    on_target = "  environment: {K8S_AUTH_KUBECONFIG: /srv/kubeconfig}\n  tasks:"
    path.write_text(path.read_text().replace("  tasks:", on_target))
    hosts = sandbox.write("hosts.yaml", {"all": {"hosts": {"bastion": metal.login()}}})

    def run(check, **variables):
        flags = ["-i", str(hosts), "-vvvv", "--diff", "-e", json.dumps(variables)]
        [result] = Playbook(sandbox).playbook(path, *flags, *["--check"] * check)
        outputs.append(result.output + json.dumps(result.raw))
        return result

    cluster.live(run)

    assert "SSH: EXEC" in log.read_text()
    target = [metal.path("metal", folder) for folder in WRITABLE]
    cluster.leaves_no_trace(outputs, [sandbox.tmp, sandbox.home, sandbox.root, *target])


def test_from_salt(cluster, sandbox, salt):
    salt.config.update(log_level="debug", log_level_logfile="debug")
    servers, outputs = ("registry.example.org", "mirror.example.org"), []
    registries = [{"server": s, "username": "robot", "password": cluster.password} for s in servers]

    def run(check, **variables):
        salt.set_pillar(
            {"payments": {"token": cluster.token}, "registries": registries, **variables}
        )
        [result] = salt.apply("cluster", f"test={check}")
        outputs.append(result.output)
        return result

    cluster.live(run)

    assert "[DEBUG" in (sandbox.home / "minion/var/log/salt/minion").read_text()
    cluster.leaves_no_trace(outputs, [sandbox.tmp, sandbox.home])
