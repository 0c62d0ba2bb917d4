"""A kubeconfig with the oidc auth provider, against the real API server and a stand-in provider."""

import base64
import json
import math
import os
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
import yaml

from harness import lab, tls
from harness.oidc import Provider
from harness.proxy import Answer

CLIENT, CLIENT_SECRET = "kubernetes", "the client's+secret"
DATA = {"key": "value"}


@pytest.fixture
def authority(sandbox):
    return tls.self_signed(sandbox.root, "provider")


@pytest.fixture
def provider(authority, kube):
    kube.grant_exactly("oidc:ada", [(verb, "secrets") for verb in ("get", "create", "update")])
    with closing(Provider(authority)) as started:
        started.client_secrets[CLIENT] = CLIENT_SECRET
        yield started


@pytest.fixture
def signed_in(provider, authority):
    """Makes a kubeconfig whose id-token ends in so many seconds."""

    def make(seconds, user="ada", **more):
        config = {
            "idp-issuer-url": provider.url,
            "idp-certificate-authority": authority.cert,
            "client-id": CLIENT,
            "client-secret": CLIENT_SECRET,
            "id-token": provider.token(user, CLIENT, seconds),
            "refresh-token": provider.refresh_token(user),
        } | {key.replace("_", "-"): text for key, text in more.items()}
        kubeconfig = lab.kubeconfig()
        given = {key: text for key, text in config.items() if text}
        kubeconfig["users"][0]["user"] = {"auth-provider": {"name": "oidc", "config": given}}
        return kubeconfig

    return make


@pytest.fixture
def expired(signed_in, sandbox):
    path = sandbox.write("kubeconfig", signed_in(-60))
    sandbox.env["KUBECONFIG"] = str(path)
    return path


def config_in(path):
    users = {entry["name"]: entry["user"] for entry in yaml.safe_load(path.read_text())["users"]}
    return users["lab"]["auth-provider"]["config"]


def whom_kubectl_signs_in(sandbox):
    done = sandbox.run("kubectl", "auth", "whoami", "-o", "jsonpath={.status.userInfo.username}")
    return done.stdout or done.stderr


def test_an_id_token_signs_in_as_in_kubectl(secret, sandbox, signed_in, provider):
    path = sandbox.write("kubeconfig", signed_in(300, refresh_token=""))
    sandbox.env["KUBECONFIG"], before = str(path), path.read_bytes()
    assert whom_kubectl_signs_in(sandbox) == "oidc:ada"
    secret.changes(data=DATA)
    assert secret.data == {"key": b"value"}
    assert 'User "oidc:bob"' in secret.run(kubeconfig=signed_in(300, "bob")).message
    assert (path.read_bytes(), provider.requests) == (before, [])


@pytest.mark.parametrize("check", [False, True])
def test_a_refresh_leaves_the_file_as_kubectl_does(secret, sandbox, expired, provider, check):
    expired.chmod(0o640)
    link = sandbox.root / "link"
    link.symlink_to(expired)
    result = secret.run(check=check, data=DATA, kubeconfig=str(link))
    assert result.outcome == "changed" and (secret.stored is None) == check
    assert [token for token in provider.issued if token in result.output] == []
    assert link.is_symlink() and expired.stat().st_mode & 0o777 == 0o640

    saved, config = expired.read_text(), config_in(expired)
    assert list(provider.refresh_tokens) == [config["refresh-token"]]
    assert sandbox.files_holding(config["refresh-token"]) == []
    assert whom_kubectl_signs_in(sandbox) == "oidc:ada" and len(provider.grants) == 1

    expired.write_text(saved.replace(config["id-token"], provider.token("ada", CLIENT, -60)))
    assert whom_kubectl_signs_in(sandbox) == "oidc:ada" and len(provider.grants) == 2
    for key in ("id-token", "refresh-token"):
        saved = saved.replace(config[key], config_in(expired)[key])
    assert expired.read_text() == saved


def test_tasks_at_once_refresh_once(secret, kube, expired, provider):
    provider.inject("^POST", lambda request: time.sleep(0.5) or provider.forward(request))
    names = [f"n{index}" for index in range(8)]
    with ThreadPoolExecutor(len(names)) as pool:
        outcomes = set(pool.map(lambda name: secret.run(name=name, data=DATA).outcome, names))
    assert (outcomes, kube.names("secrets"), len(provider.grants)) == ({"changed"}, names, 1)


def test_a_token_that_ends_during_a_task_is_refreshed(secret, expired, provider):
    provider.lifetime = 9  # Too near its end for the next request.
    assert secret.run(data=DATA).outcome == "changed"
    assert secret.data == {"key": b"value"} and len(provider.grants) > 1
    assert list(provider.refresh_tokens) == [config_in(expired)["refresh-token"]]


@pytest.mark.parametrize("by", ["variable", "option"])
def test_of_several_files_the_users_own_is_written(secret, sandbox, signed_in, provider, by):
    kubeconfig = signed_in(-60)
    users = sandbox.write("users", {"users": kubeconfig.pop("users")})
    rest = sandbox.write("rest", kubeconfig)
    before, paths = rest.read_bytes(), f"{rest}:{users}"
    sandbox.env["KUBECONFIG" if by == "variable" else "K8S_AUTH_KUBECONFIG"] = paths
    secret.changes(data=DATA)
    assert list(provider.refresh_tokens) == [config_in(users)["refresh-token"]]
    assert rest.read_bytes() == before


@pytest.mark.parametrize("kind", ["public", "secret in the form", "authority as data", "lasting"])
def test_other_kinds_of_provider(secret, sandbox, signed_in, provider, authority, kind):
    more = {}
    if kind == "public":
        more["client_secret"] = provider.client_secrets[CLIENT] = ""
    elif kind == "authority as data":
        data = base64.b64encode(Path(authority.cert).read_bytes()).decode()
        more = {"idp_certificate_authority": "", "idp_certificate_authority_data": data}
    provider.takes_basic_authentication = kind != "secret in the form"
    provider.rotates = kind != "lasting"
    path = sandbox.write("kubeconfig", signed_in(0, id_token="", **more))
    secret.changes(data=DATA, kubeconfig=str(path))
    assert list(provider.refresh_tokens) == [config_in(path)["refresh-token"]]


def test_a_refresh_token_is_not_spent_if_the_next_cannot_be_saved(secret, signed_in, provider):
    secret.refuses("might sign the user out", data=DATA, kubeconfig=signed_in(-60))
    assert provider.requests == []


@pytest.mark.skipif(os.geteuid() == 0, reason="root can write any file")
def test_nor_if_the_file_is_read_only(secret, expired, provider):
    expired.chmod(0o400)
    secret.refuses("permission denied", data=DATA)
    assert provider.requests == []


def start_a_task(sandbox, kube, *wrapper):
    args = sandbox.write("args.json", {"state": "list", "namespace": kube.namespace})
    command = [*wrapper, lab.BIN / "tenon", "oc_secret", args]
    return subprocess.Popen(command, env=sandbox.env, cwd=sandbox.root, stdout=subprocess.PIPE)


@pytest.mark.parametrize("room", [-100, 50])
def test_nor_if_the_file_cannot_grow(sandbox, kube, expired, provider, room):
    before = expired.read_bytes()
    task = start_a_task(sandbox, kube, "prlimit", f"--fsize={len(before) + room}")
    assert b"might sign the user out" in task.communicate()[0]
    assert (expired.read_bytes(), provider.requests) == (before, [])


def test_a_failed_save_leaves_the_file_whole(sandbox, kube, expired, provider):
    def with_a_long_token(request):
        tokens = json.loads(provider.forward(request).body)
        return Answer(200, json.dumps(tokens | {"refresh_token": "long" * 20_000}).encode())

    provider.inject("^POST", with_a_long_token)
    before = expired.read_bytes()
    task = start_a_task(sandbox, kube, "prlimit", "--fsize=50000")
    assert b"saving the new tokens" in task.communicate()[0]
    assert expired.read_bytes() == before


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_signal_does_not_lose_the_new_tokens(sandbox, kube, expired, provider, name):
    def after_a_signal(request):
        answer = provider.forward(request)
        task.send_signal(signal.Signals[name])
        time.sleep(0.5)
        return answer

    provider.inject("^POST", after_a_signal)
    task = start_a_task(sandbox, kube)
    assert json.loads(task.communicate()[0])["failed"]
    assert list(provider.refresh_tokens) == [config_in(expired)["refresh-token"]]
    assert whom_kubectl_signs_in(sandbox) == "oidc:ada"


@pytest.mark.parametrize("status", [429, 504])
def test_a_refresh_token_is_sent_once(secret, expired, provider, status):
    provider.inject("^POST", Answer(status), times=math.inf)
    assert f"HTTP {status}" in secret.run(data=DATA).message
    assert len(provider.grants) == 1


def test_the_controllers_kubeconfig_is_used_but_not_written(
    ansible, kube, signed_in, sandbox, provider
):
    paths = [sandbox.write(f"in{seconds}", signed_in(seconds)) for seconds in (300, -60, -61)]
    before = [path.read_bytes() for path in paths]
    task = {"namespace": kube.namespace, "data": DATA, "files_from": "controller"}
    tasks = [task | {"name": p.name, "kubeconfig": str(p)} for p in paths]
    tasks[2]["persist_config"] = False
    results = ansible.tasks([{"tenon.cloud.oc_secret": t} for t in tasks], ignore_errors=True)
    assert "might sign the user out" in results[1].message
    assert kube.names("secrets") == ["in-61", "in300"] and len(provider.grants) == 1
    assert [path.read_bytes() for path in paths] == before


@pytest.mark.parametrize("rotates", [False, True])
def test_persist_config_false_writes_nothing(secret, expired, provider, rotates):
    provider.rotates, before = rotates, expired.read_bytes()
    result = secret.run(data=DATA, persist_config=False)
    assert secret.data == {"key": b"value"} and expired.read_bytes() == before
    assert ("may have to sign in again" in result.output) == rotates


def test_a_refused_refresh_is_tried_once_and_shows_no_secret(secret, expired, provider):
    before = expired.read_bytes()
    provider.refresh_tokens.clear()
    assert "invalid_grant: Not accepted (HTTP 400); sign in again" in secret.run(data=DATA).message
    assert len(provider.grants) == 1

    def echo(request):
        return Answer(403, request.body + request.headers["Authorization"].encode())

    provider.inject("^POST", echo, times=math.inf)
    assert "refresh_token=******Basic ******" in secret.run(data=DATA).message
    assert secret.stored is None and expired.read_bytes() == before


def test_a_new_refresh_token_is_saved_even_with_no_id_token(secret, expired, provider):
    def without_id_token(request):
        tokens = json.loads(provider.forward(request).body)
        return Answer(200, json.dumps(tokens | {"id_token": None}).encode())

    provider.inject("^POST", without_id_token)
    assert "has no id_token" in secret.run(data=DATA).message
    secret.changes(data=DATA)


def test_what_is_missing_is_named(secret, sandbox, signed_in):
    for words, more in {
        "there is no refresh-token": {"refresh_token": ""},
        "unknown authority": {"idp_certificate_authority": ""},
    }.items():
        secret.refuses(words, kubeconfig=str(sandbox.write("config", signed_in(-60, **more))))


def test_the_clients_name_is_no_secret(secret, signed_in):
    kind = "kubernetes.io/basic-auth"
    result = secret.run(kubeconfig=signed_in(300), type=kind, data={"username": "ada"})
    assert result.diff["after"]["type"] == secret.stored["type"] == kind
