"""A value is nowhere but in the cluster, unless Ansible or Salt themselves show it."""

import math
import re
import uuid
from base64 import b64encode
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from harness import lab
from harness.kube import kubeconfig_for
from harness.proxy import Answer
from harness.salt import state
from harness.tls import self_signed

MARKER = f"marker-{uuid.uuid4().hex[:16]}"
VALUES = {"plain": MARKER, "encoded": b64encode(MARKER.encode()).decode()}
# Inside a longer text, its base64 depends on where it starts.
FORMS = [MARKER, *(b64encode(MARKER[start : start + 18].encode()).decode() for start in range(3))]


def shows_marker(text):
    return any(form in text for form in FORMS)


def files_with_marker(sandbox):
    """Return the names of such files, less the sources that the test wrote."""
    return sorted({file.name for form in FORMS for file in sandbox.files_holding(form)})


def process_list():
    """Return the command line and the environment of each process that this test started."""
    lines = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            lines.append(f"{process.name()}: {process.cmdline()} {process.environ()}")
    return "\n".join(lines)


class Trial:
    """Tasks that succeed, and fail in each way, with a look round while their writes are held."""

    def __init__(self, sandbox, kube, proxy, dead_end):
        self.sandbox, self.kube, self.proxy = sandbox, kube, proxy
        self.process_lists, self.files_seen = [], []
        sandbox.env["ANSIBLE_HOME"] = str(sandbox.home / "ansible")
        sandbox.env["ANSIBLE_REMOTE_TMP"] = str(sandbox.home / "remote-tmp")
        sandbox.write("folder/value", MARKER)
        sandbox.write("good.env", f"KEY={MARKER}\n")
        sandbox.write("bad.env", f"KEY=first line\n{MARKER}\n")
        sandbox.write("large", MARKER * 50_000)
        sandbox.write("empty.env", "# A failed export\n")
        self_signed(sandbox.root, "tls")
        self.nowhere = str(sandbox.write("nowhere", kubeconfig_for(dead_end)))
        self.direct = lab.environment()["KUBECONFIG"]

        # kubectl keeps a copy of the value in an annotation.
        for name in ("applied", "restored"):
            manifest = f"{{apiVersion: v1, kind: Secret, metadata: {{name: {name}}}, "
            kube.kubectl("apply", "-f", "-", stdin=manifest + f"stringData: {{key: {MARKER}}}}}")
        proxy.inject("^GET .*/unknown$", Answer(401, b"Unauthorized"))
        proxy.inject("^(POST|PUT) ", self._answer_write, math.inf)

    def _answer_write(self, request):
        self.process_lists.append(process_list())
        self.files_seen += files_with_marker(self.sandbox)
        refuses_new = b"example.org/refused" in request.body and "dryRun" not in request.path
        if b'"echoed"' in request.body or refuses_new:
            return Answer(400, b"a gateway refused " + request.body)
        if b'"dropped"' in request.body:
            return None
        return self.proxy.forward(request)

    def cases(self, plain, encoded, prefix):
        """Return each task's arguments, with words of its outcome."""
        data = {"data": {"key": plain}}
        value = prefix + "folder/value"
        both = {**data, "files": [value]}
        every_source = {
            **both,
            "data_base64": {"encoded": encoded},
            "contents": [{"path": "/content", "data": plain}],
            "from_env_file": prefix + "good.env",
            "docker_registry": {"server": "example.org", "username": "me", "password": plain},
        }
        cases = [
            ("changed", "kept", {**every_source, "debug": True}),
            ("ok", "kept", every_source),
            ("changed", "applied", {"from_dir": prefix + "folder"}),
            ("changed", "applied", {**both, "type": "example.org/new", "force": True}),
            ("changed", "applied", {"state": "absent"}),
            ("dtaa", "typo", {"dtaa": {"key": plain}}),
            ("option data", "no-map", {"data": plain}),
            ("base64", "no-base64", {"data_base64": {"key": plain}}),
            ("line 2", "bad-env", {"from_env_file": prefix + "bad.env"}),
            ("no KEY=VALUE", "kept", {"from_env_file": prefix + "empty.env"}),
            ("missing", "no-file", {**data, "files": [value, prefix + "missing"]}),
            ("not a cert", "tls", {"tls": {"cert_file": prefix + "tls.crt", "key_file": value}}),
            ("set force", "kept", {**both, "type": "example.org/new"}),
            ("forbidden", "denied", {**both, "kubeconfig": self.direct, "context": "lab-limited"}),
            ("credentials", "unknown", both),
            ("create the namespace", "lost", {**both, "namespace": lab.unique_name()}),
            ("tls.crt", "invalid", {**both, "type": "kubernetes.io/tls"}),
            ("Invalid value", "no-json", {"data": {".dockerconfigjson": plain}}),
            ("1048576", "large", {"files": [prefix + "large"]}),
            ("a gateway refused", "echoed", both),
            ("put back", "restored", {**both, "type": "example.org/refused", "force": True}),
            ("connection reset", "dropped", both),
            ("connection refused", "unreached", {**both, "kubeconfig": self.nowhere}),
        ]
        return [
            (words, {"name": name, "namespace": self.kube.namespace, **args})
            for words, name, args in cases
        ]

    def check(self, cases, results):
        for (words, args), result in zip(cases, results, strict=True):
            assert result.failed == (words not in ("ok", "changed")), (args, result.outcome)
            assert words in result.outcome, args
        stored = self.kube.data("kept")
        assert MARKER.encode() in stored.pop(".dockerconfigjson")
        assert stored == dict.fromkeys(
            ["key", "value", "encoded", "content", "KEY"], MARKER.encode()
        )

        assert [line for line in results[0].output.splitlines() if shows_marker(line)] == []
        assert not shows_marker(str([result.raw for result in results]))
        assert self.process_lists
        assert all(re.search("^tenon", listing, re.MULTILINE) for listing in self.process_lists)
        assert not any(map(shows_marker, self.process_lists))
        assert self.files_seen + files_with_marker(self.sandbox) == []


@pytest.fixture
def trial(sandbox, kube, kube_proxy, closed_port):
    return Trial(sandbox, kube, kube_proxy, f"http://127.0.0.1:{closed_port}")


def test_ansible_shows_no_value(ansible, trial, sandbox):
    log = sandbox.home / "ansible.log"
    ansible.env["ANSIBLE_LOG_PATH"] = str(log)
    cases = trial.cases("{{ plain }}", "{{ encoded }}", prefix="")
    tasks = [{"tenon.cloud.oc_secret": args} for _, args in cases]
    values = str(sandbox.write("values.yaml", VALUES))

    results = ansible.tasks(tasks, "-vvvv", "--diff", vars_files=[values], ignore_errors=True)

    trial.check(cases, results)
    assert "EXEC" in log.read_text()


def log_at_debug(salt):
    """Return the log file."""
    salt.config.update(log_level="debug", log_level_logfile="debug")
    return Path(salt.config["root_dir"], "var/log/salt/minion")


def slot(key):
    return f"__slot__:salt:pillar.raw({key})"


def test_salt_shows_no_value(salt, trial):
    salt.set_pillar(VALUES)
    log = log_at_debug(salt)
    cases = trial.cases(slot("plain"), slot("encoded"), prefix="salt://")
    states = {}
    for number, (_, args) in enumerate(cases):
        options = {key: value for key, value in args.items() if key != "state"}
        states[f"case-{number}"] = state(f"oc_secret.{args.get('state', 'present')}", **options)

    trial.check(cases, salt.states(states))
    assert "[DEBUG" in log.read_text()


@pytest.mark.parametrize("salt", ["3008"], indirect=True)
def test_a_value_that_salt_has_masked_is_not_stored(salt, kube):
    salt.set_pillar(VALUES)
    data = {"key": "__slot__:salt:pillar.get(plain)"}
    result = salt.run("oc_secret", {"name": "masked", "namespace": kube.namespace, "data": data})
    assert result.failed and "pillar.raw" in result.message
    assert kube.names("secrets") == []


# The rest show that the search finds a leak, and that docs/storage.md is right about the tools.


def test_ansible_itself_quotes_the_lines_above_a_failed_task_despite_no_log(ansible, kube):
    args = {"namespace": kube.namespace, "data": {"key": MARKER}}
    tasks = [
        {"no_log": True, "tenon.cloud.oc_secret": {"name": name, **args}}
        for name in ("valid", "Invalid")
    ]
    results = ansible.tasks(tasks)
    assert [result.failed for result in results] == [False, True]
    assert shows_marker(results[1].output)


def test_salt_itself_caches_and_can_log_what_jinja_renders(salt, kube, sandbox):
    salt.set_pillar(VALUES)
    data = {"key": "{{ pillar.plain }}"}
    sandbox.write(
        "shop.sls", {"shop": state("oc_secret.present", namespace=kube.namespace, data=data)}
    )
    log_at_debug(salt)

    [result] = salt.apply("shop")
    assert kube.data("shop") == {"key": MARKER.encode()}
    assert not shows_marker(result.output)
    assert files_with_marker(sandbox) == ["highstate.cache.p"]

    [result] = salt.apply("shop", "--log-level=garbage")
    assert shows_marker(result.output)
