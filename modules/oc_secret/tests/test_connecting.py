"""Which cluster a task reaches, and as whom."""

import base64
import json
from contextlib import closing

import pytest

from harness import lab
from harness.kube import KubeProxy, kubeconfig_for
from harness.salt import state

FILES = lab.LAB / "state/kubernetes"
AUTHORITY = str(FILES / "server.crt")
CERTIFICATE = {"client_cert": str(FILES / "client.crt"), "client_key": str(FILES / "client.key")}


def token(user):
    [found] = [u["user"]["token"] for u in lab.kubeconfig()["users"] if u["name"] == user]
    return found


def variables(**settings):
    return {f"K8S_AUTH_{name.upper()}": str(value) for name, value in settings.items()}


@pytest.fixture
def other(kube):
    """A second address, which stands for another cluster."""
    with closing(KubeProxy(kube)) as proxy:
        yield proxy


@pytest.fixture
def reach(secret, sandbox, kube, other):
    """Says whom a task signs in as, or that it went to the other cluster."""

    def run(env=None, **args):
        earlier = dict(sandbox.env)
        sandbox.env.update(variables(**env or {}))
        result = secret.run(state="list", **args)
        sandbox.env = earlier
        assert token("lab") not in result.output
        if result.failed:
            return "limited" if 'User "limited"' in result.message else result.message
        return "other" if result.raw["module_results"]["server"] == other.url else "admin"

    return run


def test_each_way_to_sign_in(reach, sandbox, kube):
    assert reach(context="lab-limited") == reach({"context": "lab-limited"}) == "limited"
    assert reach(api_key=token("lab-limited"), context="lab-cert") == "limited"
    assert reach(impersonate_user="limited") == reach({"impersonate_user": "limited"}) == "limited"
    assert reach(impersonate_user="x", impersonate_groups=["system:masters"]) == "admin"
    sandbox.env["KUBECONFIG"] = "/no/such/file"
    server = {"host": kube.url, "ca_cert": AUTHORITY}
    for settings, user in (
        ({**server, "api_key": token("lab-limited")}, "limited"),
        ({**server, **CERTIFICATE}, "admin"),
        ({"host": kube.url + "/", "api_key": token("lab"), "verify_ssl": "no"}, "admin"),
    ):
        assert reach(**settings) == reach(settings) == user
    assert reach(kubeconfig=lab.kubeconfig()) == "admin"
    assert reach(kubeconfig=json.dumps(lab.kubeconfig()), context="lab-limited") == "limited"
    assert "certificate" in reach(host=kube.url, api_key=token("lab"))
    assert "validate_certs" in reach({"validate_certs": "maybe"})


def test_a_list_of_kubeconfigs_is_merged(reach, sandbox):
    first = sandbox.write("first", {"current-context": "lab-limited"})
    assert reach(kubeconfig=f"{first}:{sandbox.env['KUBECONFIG']}") == "limited"


def test_a_tasks_options_outrank_every_variable(reach, sandbox, kube, other):
    ours = sandbox.env["KUBECONFIG"]
    theirs = str(sandbox.write("other", kubeconfig_for(other.url)))
    elsewhere = {"host": other.url, "api_key": token("lab-limited")}
    assert reach({"kubeconfig": theirs}) == reach(elsewhere) == "other"
    assert reach({"kubeconfig": theirs}, kubeconfig=ours) == "admin"
    assert reach(elsewhere, kubeconfig=ours) == reach(elsewhere, context="lab") == "admin"
    assert reach({"context": "lab-limited"}, context="lab") == "admin"
    assert reach({"api_key": token("lab-limited")}, kubeconfig=ours) == "admin"
    assert reach({"api_key": token("lab-limited")}) == "limited"
    assert reach({"context": "lab-limited"}, kubeconfig=ours) == "limited"
    assert reach(elsewhere, host=kube.url, ca_cert=AUTHORITY) == "limited"
    assert reach(elsewhere, host=kube.url, ca_cert=AUTHORITY, **CERTIFICATE) == "admin"


def test_a_missing_credential_never_becomes_the_kubeconfigs_user(reach, kube):
    for name in ("api_key", "cert_file", "impersonate_user"):
        assert "is empty" in reach(host=kube.url, **{name: ""})
    assert "needs client_cert" in reach(client_key=CERTIFICATE["client_key"])
    assert "go together" in reach(username="admin")
    encoded = base64.b64encode(json.dumps(lab.kubeconfig()).encode()).decode()
    assert encoded[:60] not in reach(kubeconfig=encoded)


def test_an_empty_choice_of_cluster_gets_a_warning(secret):
    warnings = secret.run(kubeconfig="", context="").raw["warnings"]
    assert [warning.split()[1] for warning in warnings] == ["kubeconfig", "context"]


def test_a_proxy(reach, other, closed_port):
    nowhere = f"http://127.0.0.1:{closed_port}"
    assert "proxyconnect" in reach(proxy=nowhere)
    assert reach(proxy=nowhere, no_proxy="example.org, 127.0.0.1") == "admin"
    reach(host=nowhere, api_key="none", proxy=other.url, proxy_headers={"proxy_basic_auth": "a:b"})
    assert other.requests[0].headers["Proxy-Authorization"] == "Basic YTpi"


@pytest.mark.parametrize("status", [0, 1])
def test_an_exec_plugin_runs_once(reach, sandbox, status):
    version = "client.authentication.k8s.io/v1"
    answer = {"apiVersion": version, "kind": "ExecCredential", "status": {"token": token("lab")}}
    script = f"echo run >> runs; echo '{json.dumps(answer)}'; exit {status}"
    plugin = {"apiVersion": version, "interactiveMode": "Never", "command": "sh"}
    config = lab.kubeconfig()
    config["users"] = [{"name": "lab", "user": {"exec": {**plugin, "args": ["-c", script]}}}]
    assert ("exit code 1" if status else "admin") in reach(kubeconfig=config)
    assert (sandbox.root / "runs").read_text() == "run\n"


def test_saltext_kubernetes_keys(salt, sandbox, kube, other):
    def reached(**args):
        task = state("oc_secret.absent", name="it", namespace=kube.namespace, **args)
        other.requests.clear()
        [result] = salt.states({"it": task})
        return "other" if other.requests else "limited" if "limited" in result.outcome else "admin"

    theirs = json.dumps(kubeconfig_for(other.url))
    salt.config["kubernetes.context"] = "lab-limited"
    assert (reached(), reached(context="lab")) == ("limited", "admin")
    salt.config["kubernetes.context"] = "lab"
    sandbox.env["KUBE_CTX"] = "lab-limited"
    assert reached() == "limited"
    del sandbox.env["KUBE_CTX"]
    salt.config["kubernetes.kubeconfig"] = str(sandbox.write("other", theirs))
    assert (reached(), reached(kubeconfig=sandbox.env["KUBECONFIG"])) == ("other", "admin")
    del salt.config["kubernetes.kubeconfig"], salt.config["kubernetes.context"]
    direct = {"host": kube.url, "api_key": token("lab-limited"), "ca_cert": AUTHORITY}
    salt.set_pillar(
        {
            "kubernetes.kubeconfig-data": base64.b64encode(theirs.encode()).decode(),
            "direct": {f"kubernetes.{key}": value for key, value in direct.items()},
        }
    )
    assert (reached(), reached(profile="direct")) == ("other", "limited")


@pytest.mark.parametrize("by", ["option", "variable"])
def test_a_mistake_in_a_kubeconfig_is_named(secret, sandbox, by):
    misnamed, garbled = lab.kubeconfig(), lab.kubeconfig()
    misnamed["contexts"][0]["context"]["cluster"] = "Lab"
    garbled["clusters"][0]["cluster"]["certificate-authority-data"] = "ca.crt"
    for words, config in {'"Lab"; did you mean "lab"?': misnamed, "takes base64": garbled}.items():
        path = str(sandbox.write("kubeconfig", config))
        sandbox.env["KUBECONFIG" if by == "variable" else "K8S_AUTH_KUBECONFIG"] = path
        secret.refuses(words)
