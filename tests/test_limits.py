"""Each limit, tried through the binary under caps on memory and processor time.

A stand-in plays the services: the real ones cannot be made to send these replies, and the lab's
Heat should not be sent these stacks.
"""

import contextlib
import gzip
import itertools
import json
import os
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from harness import lab

MIB = 1 << 20
CAPS = 'ulimit -d 1048576 && ulimit -t 20 && exec "$@"'  # 1 GiB, and 20 seconds.
VERSION = "heat_template_version: rocky\n"
HOT = {"heat_template_version": "rocky"}


class Answer(BaseHTTPRequestHandler):
    """Signs anyone in, has nothing stored, and agrees to every rehearsal, unless told otherwise."""

    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        status, headers, chunks = 404, {}, [self.not_found()]
        if self.server.path and self.server.path in self.path:
            status, headers, chunks = 200, self.server.headers, self.server.chunks
        elif self.path.endswith("/auth/tokens"):
            token = {"expires_at": "2999-01-01T00:00:00Z", "project": {"id": "p"}}
            status, chunks = 201, [json.dumps({"token": token}).encode()]
        elif self.command != "GET":
            status, chunks = 200, [body]
        self.send_response(status)
        for name, text in {"X-Subject-Token": "stand-in-token", **headers}.items():
            self.send_header(name, text)
        self.end_headers()
        with contextlib.suppress(ConnectionError):  # Tenon hangs up at its limit.
            for chunk in chunks:
                self.wfile.write(chunk)

    def not_found(self):
        """Say so in both Heat's words and Kubernetes'."""
        *_, kind, name = self.path.split("/")
        details = {"kind": kind, "name": name}
        body = {"error": {"type": "EntityNotFound"}, "reason": "NotFound", "details": details}
        return json.dumps(body).encode()

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass


class Capped:
    """Runs tasks in check mode against the stand-in."""

    def __init__(self, sandbox, server):
        self.sandbox, self.server, self.write = sandbox, server, sandbox.write
        self.url = f"http://127.0.0.1:{server.server_port}"
        auth = {"auth_url": self.url + "/v3", "user_id": "u", "password": "stand-in-password"}
        cloud = {"auth": {**auth, "project_id": "p"}, "orchestration_endpoint_override": self.url}
        sandbox.use_clouds(lab=cloud)
        sandbox.env["KUBECONFIG"] = self.kubeconfig("kubeconfig", server=self.url)
        sandbox.env["GOMAXPROCS"] = "2"  # Idle processors collect garbage, which the cap counts.

    def kubeconfig(self, name, **cluster):
        config = {
            "current-context": "c",
            "contexts": [{"name": "c", "context": {"cluster": "c"}}],
            "clusters": [{"name": "c", "cluster": cluster}],
        }
        return str(self.write(name, config))

    def reply(self, path, chunks, headers=None):
        self.server.path, self.server.chunks, self.server.headers = path, chunks, headers or {}

    def run(self, module, file="-", stdin="", env=None):
        command = [lab.BIN / "tenon", module, "--check", "--diff", file]
        done = self.sandbox.run("sh", "-c", CAPS, "sh", *command, stdin=stdin, env=env)
        assert done.stdout, f"ended with status {done.returncode}: {done.stderr[:300]}"
        return json.loads(done.stdout)

    def task(self, module, env=None, **args):
        return self.run(module, stdin=json.dumps({"name": "x", **args}), env=env)

    def stack(self, **args):
        return self.task("heat_stack", cloud="lab", **args)

    def secret(self, **args):
        return self.task("oc_secret", **args)


@pytest.fixture
def tenon(sandbox):
    with ThreadingHTTPServer(("127.0.0.1", 0), Answer) as server:
        server.path = None
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield Capped(sandbox, server)
        server.shutdown()


def refused(result, limit):
    assert result.get("failed"), result["msg"][:300]
    assert not result["changed"]
    assert limit in result["msg"][:20_000]


def accepted(result):
    assert not result.get("failed"), result["msg"][:300]
    assert result["changed"]
    return result


def aliases(levels, form="[{}]", first="[x, x, x, x, x, x, x, x, x]"):
    """Return YAML in which each line holds the one before it nine times."""
    lines = [f"a0: &a0 {first}"]
    for i in range(1, levels):
        lines.append(f"a{i}: &a{i} " + form.format(", ".join([f"*a{i - 1}"] * 9)))
    return "\n".join(lines) + "\n"


def empty_merges():
    return "a: &a {}\nb: &b [" + "*a," * 100_000 + "]\nc: [" + "{<<: *b}," * 100_000 + "]"


DOCUMENTS = {
    "large": (lambda: "a: " + "x" * 16 * MIB, "limit of 16 MiB"),
    "deep JSON": (lambda: "[" * 102 + "]" * 102, "more than 100 levels"),
    "very deep JSON": (lambda: "[" * 500_000 + "]" * 500_000, "more than 100 levels"),
    "deep YAML": (lambda: "- " * 500_000 + "x", "more than 100 levels"),
    "tiny JSON values": (lambda: "[" + "{}," * 5_000_000 + "{}]", "4 million values"),
    "tiny YAML values": (lambda: "{" + "a," * 8_000_000 + "}", "2 million of the marks"),
    "aliases": (lambda: aliases(30), "a million values"),
    "long aliases": (lambda: aliases(4, first="x" * MIB), "64 MiB"),
    "merge keys": (lambda: aliases(30, "{{<<: [{}]}}", "{}"), "a million values"),
    "empty merges": (empty_merges, "a million values"),
    "alias of itself": (lambda: "&a [*a]", "more than 100 levels"),
    "long number": (lambda: "[" + "9" * MIB + "]", "4300 digits"),
}


@pytest.mark.parametrize("kind", DOCUMENTS)
def test_arguments(tenon, kind):
    make, limit = DOCUMENTS[kind]
    refused(tenon.run("heat_stack", tenon.write("arguments", make())), limit)


def test_every_yaml_file_has_the_same_limits(tenon):
    bomb = str(tenon.write("bomb.yaml", VERSION + aliases(30)))
    refused(tenon.stack(template=bomb), "a million values")
    refused(tenon.stack(template=HOT, environment=[bomb]), "a million values")
    refused(tenon.stack(template=HOT, env={"OS_CLIENT_CONFIG_FILE": bomb}), "a million values")
    refused(tenon.secret(kubeconfig=bomb), "excessive aliasing")


def test_text_that_is_slow_to_search(tenon):
    refused(tenon.run("heat_stack", stdin='\\"NaN' * 200_000), "expected a mapping")
    refused(tenon.secret(from_env_file=str(tenon.write("env", "\n" * 16 * MIB))), "no KEY=VALUE")


def test_unknown_options(tenon):
    refused(tenon.secret(**{f"option{i}": 1 for i in range(100_020)}), "100000 more unknown")
    refused(tenon.secret(**{"x" * MIB: 1}), f"a name of {MIB} bytes")


def readers(tenon, path):
    """Return a call for each way in which a file is read."""
    return [
        lambda: tenon.run("heat_stack", path),
        lambda: tenon.stack(template=path),
        lambda: tenon.stack(template={**HOT, "a": {"get_file": path}}),
        lambda: tenon.stack(template=HOT, env={"OS_CLIENT_CONFIG_FILE": path}),
        lambda: tenon.secret(files=[path]),
        lambda: tenon.secret(from_env_file=path),
        lambda: tenon.secret(kubeconfig=path),
    ]


def test_endless_file(tenon):
    for read in readers(tenon, "/dev/zero"):
        refused(read(), "limit of 16 MiB")
    refused(tenon.secret(env={"KUBECONFIG": "/dev/zero"}), "limit of 16 MiB")
    cluster = {"server": tenon.url.replace("http", "https"), "certificate-authority": "/dev/zero"}
    refused(tenon.secret(kubeconfig=tenon.kubeconfig("other", **cluster)), "limit of 16 MiB")
    refused(tenon.run("heat_stack", stdin=" " * 17 * MIB), "limit of 16 MiB")


def test_pipe_that_nothing_writes_to(tenon):
    pipe = str(tenon.sandbox.root / "pipe")
    os.mkfifo(pipe)
    reads = readers(tenon, pipe)
    with ThreadPoolExecutor(len(reads)) as pool:
        for result in pool.map(lambda read: read(), reads):
            refused(result, "limit of 10s")


def test_pipe_with_a_writer(tenon):
    arguments = tenon.write("arguments", {"name": "x", "template": "/dev/stdin", "cloud": "lab"})
    accepted(tenon.run("heat_stack", arguments, stdin=VERSION))


def reading(names):
    return {**HOT, "outputs": {"all": {"value": [{"get_file": str(name)} for name in names]}}}


def test_a_stacks_files(tenon):
    many = [tenon.write(f"many/{i}", "") for i in range(5001)]
    accepted(tenon.stack(template=reading(many[:5000])))
    refused(tenon.stack(template=reading(many)), "limit of 5000 files")
    refused(tenon.stack(template=HOT, environment=[{}] * 5001), "limit of 5000 files")
    large = [tenon.write(f"large/{i}", "x" * 11 * MIB) for i in range(3)]
    refused(tenon.stack(template=reading(large)), "32 MiB")
    everything = {f"key{i}": str(large[0]) for i in range(200)}
    refused(tenon.task("oc_configmap", from_file=everything), "limit of 64 MiB")


def test_aliases_spread_over_files(tenon):
    files = [tenon.write(f"{i}.yaml", VERSION + aliases(6)) for i in range(200)]
    refused(tenon.stack(template=reading(files)), "2 million values")


def test_long_key_over_many_values(tenon):
    refused(tenon.stack(template={**HOT, "k" * MIB: [0] * 500_000}), "256 MiB")


def chain(tenon, depth, resources, **sections):
    """Write templates of which each has the resources that `resources` makes of the next."""
    parameters = {"p": {"type": "json", "default": {}}}
    tenon.write(f"{depth}.yaml", {**HOT, "parameters": parameters})
    for i in range(depth):
        template = {**HOT, "parameters": parameters, "resources": resources(f"{i + 1}.yaml")}
        tenon.write(f"{i}.yaml", {**template, **sections})
    return "0.yaml"


def test_nested_templates(tenon):
    accepted(tenon.stack(template=chain(tenon, 32, lambda inner: {"r": {"type": inner}})))
    too_deep = chain(tenon, 33, lambda inner: {"r": {"type": inner}})
    refused(tenon.stack(template=too_deep), "more than 32 deep")
    endless = chain(tenon, 1, lambda _: {"r": {"type": "0.yaml"}})
    refused(tenon.stack(template=endless), "includes itself")


def group(count, member):
    properties = {"count": count, "resource_def": member}
    return {"type": "OS::Heat::ResourceGroup", "properties": properties}


def stack_of(resource, **sections):
    return {**HOT, "resources": {"r": resource}, **sections}


def doubling(inner):
    return {"r": {"type": inner, "properties": {"p": [{"get_param": "p"}] * 4}}}


def growing_text():
    text = "x"
    for _ in range(20):
        text = {"str_replace": {"template": "x" * 9, "params": {"x": text}}}
    return text


def repeated_repeats():
    lists = {f"<%{i}%>": ["x"] * 100 for i in range(10)}
    return {"repeat": {"for_each": lists, "template": "x"}}


CONFIG = "OS::Heat::SoftwareConfig"
RUNAWAYS = {
    "groups of groups": lambda _: stack_of(group(9999, group(9999, group(9999, {"type": "T"})))),
    "large members": lambda _: stack_of(
        group(9999, {"type": "T", "properties": {"text": "%index%".ljust(MIB)}})
    ),
    "branching templates": lambda tenon: chain(
        tenon, 30, lambda inner: {"a": {"type": inner}, "b": {"type": inner}}
    ),
    "growing parameter": lambda tenon: chain(tenon, 30, doubling),
    "growing text": lambda _: stack_of({"type": "T", "metadata": growing_text()}),
    "repeated repeats": lambda _: stack_of({"type": "T", "metadata": repeated_repeats()}),
}


@pytest.mark.parametrize("kind", RUNAWAYS)
def test_a_runaway_plan_is_given_up(tenon, kind):
    [step] = accepted(tenon.stack(template=RUNAWAYS[kind](tenon)))["plan"]["resources"]
    assert (step["name"], step["action"], step["certain"]) == ("*", "add", False)
    assert "the plan passes the limit of" in step["because"]


@pytest.mark.parametrize(
    "kind", ["branching templates", "growing parameter", "growing text", "repeated repeats"]
)
def test_a_runaway_lint_is_given_up(tenon, kind):
    template = RUNAWAYS[kind](tenon)
    if isinstance(template, dict):  # Lint works a value out only to check it against a schema.
        value = {"config": template["resources"]["r"]["metadata"]}
        template = tenon.write("t.yaml", stack_of({"type": CONFIG, "properties": value}))
    done = tenon.sandbox.run("sh", "-c", CAPS, "sh", lab.BIN / "tenon", "lint", template)
    assert done.returncode == 1
    assert "error: the check stopped at its limit of" in done.stdout, done.stderr[:300]


def test_what_the_plan_leaves_to_heat(tenon):
    resources = {"a": group(10**9, {"type": "T"}), "b": {"type": "A", "condition": "c"}}
    circular = {**HOT, "resources": resources, "conditions": {"c": {"and": ["c", "c"]}}}
    result = tenon.stack(template=circular, environment=[{"resource_registry": {"A*": "AB*"}}])
    assert [step["name"] for step in accepted(result)["plan"]["resources"]] == ["a", "a/*", "b"]


def test_a_stack_of_tripleos_size(tenon):
    config = {"type": "OS::Heat::SoftwareConfig", "properties": {"config": "echo step\n" * 100}}
    service = json.dumps({**HOT, "resources": {f"c{i}": config for i in range(5)}})
    for i in range(1200):
        tenon.write(f"services/{i}.yaml", service)
    registry = {f"OS::TripleO::S{i}": f"services/{i}.yaml" for i in range(1200)}
    top = {**HOT, "resources": {f"s{i}": {"type": kind} for i, kind in enumerate(registry)}}
    result = tenon.stack(template=top, environment=[{"resource_registry": registry}])
    assert len(accepted(result)["plan"]["resources"]) == 7200


def test_a_secrets_sources(tenon):
    accepted(tenon.secret(files=[str(tenon.write("random", os.urandom(MIB)))]))
    for i in range(5):
        tenon.write(f"folder/{i}", "x" * MIB)
    refused(tenon.secret(from_dir="folder"), "limit of 4 MiB")
    refused(tenon.secret(generate={"k": {"length": 2**31 - 1}}), "length up to 4096")
    refused(tenon.secret(generate={"k": {"characters": "a-z" * MIB}}), "limit of 64 KiB")
    many = {f"k{i}": {"length": 4096} for i in range(50_000)}
    refused(tenon.secret(generate=many), "limit of 4 MiB")


def test_a_secret_that_repeats_itself_is_masked(tenon):
    parameters = {"p": {"type": "string", "hidden": True}}
    template = {**HOT, "parameters": parameters, "description": "a" * 4 * MIB}
    result = accepted(tenon.stack(template=template, parameters={"p": "a" * MIB}))
    assert result["diff"]["after"]["template"]["description"] == "******"


def test_the_diff_of_huge_texts(tenon):
    old, new = ("".join(f"{i * step % 997}\n" for i in range(250_000)) for step in (3, 7))
    metadata = {"name": "x", "uid": "u", "resourceVersion": "1"}
    stored = {"kind": "ConfigMap", "metadata": metadata, "data": {"k": old}}
    tenon.reply("/configmaps/x", [json.dumps(stored).encode()])
    result = accepted(tenon.task("oc_configmap", from_literal={"k": new}))
    assert result["diff"]["after"]["data"]["k"] == new.split("\n")


REPLIES = {
    "endless": (lambda: itertools.repeat(b" " * MIB), {}, "limit of 64 MiB"),
    "gzip bomb": (
        lambda: [gzip.compress(b" " * MIB)] * 10_000,
        {"Content-Encoding": "gzip"},
        "limit of 64 MiB",
    ),
    "deep": (lambda: [b'{"a":' * 200, b"0", b"}" * 200], {}, "more than 100 levels"),
    "tiny values": (
        lambda: [b'{"token": {"catalog": [', b"{}," * 15_000_000, b"{}]}}"],
        {},
        "4 million values",
    ),
}


@pytest.mark.parametrize("kind", REPLIES)
def test_replies(tenon, kind):
    make, headers, limit = REPLIES[kind]
    tenon.reply("/", make(), headers)
    refused(tenon.secret(data={"a": "b"}), limit)
    refused(tenon.stack(template=HOT), limit)


def test_a_template_url_that_never_ends(tenon):
    tenon.reply("/top.yaml", itertools.repeat(b"#" * MIB))
    refused(tenon.stack(template=tenon.url + "/top.yaml"), "limit of 64 MiB")
