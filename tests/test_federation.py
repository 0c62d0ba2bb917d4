"""OpenID Connect and trusts, against the lab's Keystone and Heat.

Keystone's mapping, shadow users and tokens are real. The provider and the web server are stand-ins.
"""

import math
from contextlib import closing

import pytest
import yaml

from harness import lab, manual, tls
from harness.heat import Heat
from harness.keystone import Keystone
from harness.oidc import DISCOVERY, Provider, WebServer
from harness.proxy import Answer
from harness.salt import Salt
from harness.stack import template

PASSWORD, CLIENT_SECRET = "ada's pass&word=é", "the-client+secret"
TYPES = ["v3oidcpassword", "v3oidcclientcredentials", "v3oidcaccesstoken"]


@pytest.fixture
def admin():
    client = Keystone("lab-admin")
    yield client
    client.clean_up()


@pytest.fixture
def provider():
    with closing(Provider()) as started:
        started.passwords = {"ada": PASSWORD, "bob": PASSWORD}
        started.client_secrets = {"deployer": CLIENT_SECRET, "public": ""}
        yield started


@pytest.fixture
def web_server(admin, provider):
    with closing(WebServer(admin.url, provider)) as started:
        yield started


@pytest.fixture
def federated(admin, provider, web_server, sandbox):
    """Registers the provider, and makes `auth` for a type. Bob alone gets no role."""
    name, project = lab.unique_name(), lab.cloud()["auth"]["project_name"]
    domain, group = admin.create("domain"), admin.create("group", domain_id="default")
    admin.add_member(group["id"], Keystone().project_id, "groups")
    user = {"user": {"name": "{0}"}}
    subject, not_bob = {"type": "HTTP_OIDC_SUB"}, {"type": "HTTP_OIDC_SUB", "not_any_of": ["bob"]}
    rules = [
        {"remote": [subject, not_bob], "local": [user, {"group": {"id": group["id"]}}]},
        {"remote": [subject], "local": [user]},
    ]
    admin.put(f"/OS-FEDERATION/mappings/{name}", mapping={"rules": rules})
    path = f"/OS-FEDERATION/identity_providers/{name}"
    registered = {"domain_id": domain["id"], "enabled": True, "authorization_ttl": 60}
    admin.put(path, identity_provider=registered)
    admin.put(f"{path}/protocols/openid", protocol={"mapping_id": name})
    sandbox.env.pop("OS_CLOUD", None)

    def auth(auth_type, **changes):
        client = {
            "client_id": "deployer",
            "client_secret": CLIENT_SECRET,
            "discovery_endpoint": provider.url + DISCOVERY,
        }
        own = {
            "v3oidcpassword": client | {"username": "ada", "password": PASSWORD},
            "v3oidcclientcredentials": client,
            "v3oidcaccesstoken": {"access_token": provider.token("ada", "deployer")},
        }[auth_type]
        common = {"auth_url": web_server.url, "identity_provider": name, "protocol": "openid"}
        scope = {"project_name": project, "project_domain_id": "default"}
        return {key: text for key, text in (common | scope | own | changes).items() if text}

    return auth


def as_the_client(sandbox, admin):
    """Return the names of the user and project that the openstack client signs in as."""
    done = sandbox.run("openstack", "token", "issue", "-f", "value", "-c", "id")
    assert done.returncode == 0, done.stderr
    return admin.whose(done.stdout.strip())


def to_heat_proxy(keystone, heat_proxy):
    """Make a responder that lists the proxy in the catalog, since no option gives an endpoint."""

    def respond(request):
        answer = keystone.forward(request)
        addresses = (url.partition("/v1")[0].encode() for url in (Heat().url, heat_proxy.url))
        return Answer(answer.status, answer.body.replace(*addresses), answer.headers)

    return respond


def as_tenon(heat_proxy, admin):
    return admin.whose(heat_proxy.requests[-1].headers["X-Auth-Token"])


@pytest.fixture
def run(stack, heat_proxy):
    def run(auth_type, clouds_auth, check=True, **args):
        cloud = {"auth_type": auth_type, "auth": clouds_auth}
        cloud["orchestration_endpoint_override"] = heat_proxy.url.partition("/v1")[0]
        return stack.run(check, cloud=cloud, template=template(), **args)

    return run


@pytest.mark.parametrize("source", ["clouds.yaml", "variables", "auth"])
@pytest.mark.parametrize("auth_type", TYPES)
def test_signs_in_as_the_client_does(
    auth_type, source, federated, stack, sandbox, admin, provider, web_server, heat_proxy
):
    auth, args = federated(auth_type), {"cloud": None}
    override = {"orchestration_endpoint_override": heat_proxy.url}
    if source == "clouds.yaml":
        sandbox.use_clouds(sso={"auth_type": auth_type, "auth": auth} | override)
        sandbox.env["OS_CLOUD"] = "sso"
    elif source == "variables":
        settings = {"auth_type": auth_type} | auth | override
        sandbox.env |= {f"OS_{key.upper()}": text for key, text in settings.items()}
    else:
        args |= {"auth_type": auth_type, "auth": auth}
        web_server.inject("POST /v3/auth/tokens", to_heat_proxy(web_server, heat_proxy), math.inf)

    result = stack.changes(template=template(), **args)
    assert stack.shown("stack_status") == "CREATE_COMPLETE" and "warnings" not in result.raw
    expected = ("deployer" if auth_type == "v3oidcclientcredentials" else "ada", "demo")
    assert as_tenon(heat_proxy, admin) == expected
    for secret in (PASSWORD, CLIENT_SECRET, *provider.issued):
        assert secret not in result.output and sandbox.files_holding(secret) == []
    assert stack.run(state="absent", **args).outcome == "changed"

    if source != "auth":
        assert as_the_client(sandbox, admin) == expected
        # All of Tenon's runs asked once, and for just what the client did.
        assert provider.grants == provider.grants[:1] * 2


def test_the_manuals_cloud(federated, sandbox, stack):
    clouds = yaml.safe_load(manual.example("docs/signing-in.md", "v3oidcpassword"))["clouds"]
    auth = federated("v3oidcpassword")
    clouds["company"]["auth"] = {key: auth[key] for key in clouds["company"]["auth"]}
    sandbox.use_clouds(**clouds)
    sandbox.env |= {"OS_PASSWORD": PASSWORD, "OS_CLIENT_SECRET": CLIENT_SECRET}
    assert stack.run(cloud="company", template=template()).outcome == "changed"
    assert stack.shown("stack_status") == "CREATE_COMPLETE"
    assert stack.run(cloud="company", state="absent").outcome == "changed"


def test_creating_a_stack_needs_the_groups_membership_to_last(federated, run, stack, admin):
    auth = federated("v3oidcpassword")
    path = f"/OS-FEDERATION/identity_providers/{auth['identity_provider']}"
    admin.request("PATCH", path, json={"identity_provider": {"authorization_ttl": 0}})
    assert "Missing required credential" in run("v3oidcpassword", auth, check=False).outcome
    assert stack.heat.show(stack.name) is None


def test_secrets_do_not_show_through_ansible_or_salt(federated, ansible, sandbox, heat, provider):
    for front, auth_type in ((ansible, "v3oidcaccesstoken"), (Salt(sandbox), "v3oidcpassword")):
        name, auth = heat.new_name(), federated(auth_type)
        task = {"name": name, "auth_type": auth_type, "auth": auth}
        result = front.run("heat_stack", task | {"template": template()})
        assert heat.show(name)["stack_status"] == "CREATE_COMPLETE"
        assert [s for s in (PASSWORD, CLIENT_SECRET, *provider.issued) if s in result.output] == []
        heat.delete(name)


def test_the_other_options(federated, run, provider, web_server):
    auth = federated(
        "v3oidcpassword",
        client_id="public",
        client_secret="",
        access_token_endpoint=provider.url + "/token",
        access_token_type="id_token",
        openid_scope="openid groups",
    )
    assert run("v3oidcpassword", auth).outcome == "changed"
    [grant] = provider.grants
    assert (grant["client_id"], grant["scope"]) == ("public", "openid groups")
    assert len(provider.requests) == 1
    *_, id_token, _ = provider.issued
    assert web_server.requests[0].headers["Authorization"] == f"Bearer {id_token}"
    assert PASSWORD.encode() not in b"".join(request.body for request in web_server.requests)


def test_the_providers_certificate_is_checked(federated, run, provider, sandbox):
    server = tls.self_signed(sandbox.root, "provider")
    with closing(tls.Terminator(provider.url + "/token", server)) as secured:
        auth = federated("v3oidcpassword", access_token_endpoint=secured.url)
        assert "name the authority to trust" in run("v3oidcpassword", auth).outcome
        assert provider.requests == []
        assert run("v3oidcpassword", auth, ca_cert=server.cert).outcome == "changed"


def test_a_kept_token_serves_only_the_same_settings(federated, run, provider):
    others = {
        "v3oidcpassword": {"username": "bob", "password": "wrong", "client_secret": "wrong"},
        "v3oidcclientcredentials": {"client_id": "public", "client_secret": "wrong"},
        "v3oidcaccesstoken": {"access_token": provider.token("bob", "deployer")},
    }
    for auth_type, changes in others.items():
        auth = federated(auth_type)
        assert run(auth_type, auth).outcome == "changed"
        asked = len(provider.requests)
        assert run(auth_type, auth).outcome == "changed" and len(provider.requests) == asked
        for key, text in (changes | {"identity_provider": "other", "protocol": "other"}).items():
            assert "signing in" in run(auth_type, auth | {key: text}).outcome, key


def test_refusals_say_who_refused(federated, stack, provider):
    expired = provider.token("ada", "deployer", -1)
    for words, auth_type, changes in [
        ("invalid_grant: Not accepted (HTTP 400); check the credentials", 0, {"password": "wrong"}),
        ("invalid_client (HTTP 401)", 1, {"client_secret": "wrong"}),
        ("the access token may have expired", 2, {"access_token": expired}),
        ("discovery document", 0, {"discovery_endpoint": provider.url + "/wrong"}),
        ("has no other_token", 0, {"access_token_type": "other_token"}),
        ("give project_name or project_id", 0, {"project_name": ""}),
        ("found no protocol, no client_id", 1, {"protocol": "", "client_id": ""}),
    ]:
        cloud = {"auth_type": TYPES[auth_type], "auth": federated(TYPES[auth_type], **changes)}
        assert words in stack.run(cloud=cloud, state="absent").outcome


def test_what_is_echoed_is_masked(federated, run, provider, web_server):
    def echo(request):
        return Answer(403, request.body + request.headers.get("Authorization", "").encode())

    auth = federated("v3oidcpassword")
    provider.inject("^POST", echo)
    message = run("v3oidcpassword", auth).message
    assert "password=******&" in message and "Basic ****** " in message
    for auth_type in TYPES:
        web_server.inject("OS-FEDERATION", echo)
        assert "Bearer ****** " in run(auth_type, federated(auth_type)).message
    web_server.inject("POST /v3/auth/tokens", echo, times=math.inf)
    assert "token: ******: " in run("v3oidcpassword", auth).message


@pytest.fixture
def trust(admin, sandbox):
    """Makes `auth` for a user who has no role, and whom the lab's member trusts."""
    member, trustee = Keystone(), admin.create("user", password="the-trustees-password")
    sandbox.env.pop("OS_CLOUD", None)

    def auth(trustee_id=trustee["id"], **fields):
        body = {
            "trustor_user_id": member.user_id,
            "trustee_user_id": trustee_id,
            "project_id": member.project_id,
            "roles": [{"name": "member"}, {"name": "reader"}],
            "impersonation": True,
            "allow_redelegation": True,
        }
        made = member.request("POST", "/OS-TRUST/trusts", json={"trust": body | fields}).json()
        return {
            "auth_url": admin.url,
            "username": trustee["name"],
            "user_domain_id": "default",
            "password": "the-trustees-password",
            "trust_id": made["trust"]["id"],
        }

    return auth


@pytest.mark.parametrize("source", ["clouds.yaml", "variables", "both", "auth"])
def test_a_trust_signs_in_as_the_client_does(
    source, trust, stack, sandbox, admin, web_server, heat_proxy
):
    auth, args = trust(), {"cloud": None}
    expected = ("demo", "demo")
    sandbox.env["OS_ORCHESTRATION_ENDPOINT_OVERRIDE"] = heat_proxy.url
    if source == "auth":
        args |= {"auth": auth | {"auth_url": web_server.url}}
        web_server.inject("POST /v3/auth/tokens", to_heat_proxy(web_server, heat_proxy), math.inf)
    elif source == "variables":
        sandbox.env |= {f"OS_{key.upper()}": text for key, text in auth.items()}
    else:
        sandbox.env |= {"OS_TRUST_ID": auth.pop("trust_id")} if source == "both" else {}
        sandbox.use_clouds(trusted={"auth": auth})
        sandbox.env["OS_CLOUD"] = "trusted"

    stack.changes(template=template(), **args)
    stack.changes(template=template(description="By the trustee"), **args)
    assert stack.shown("description") == "By the trustee"
    assert stack.run(state="absent", **args).outcome == "changed"
    assert stack.heat.show(stack.name) is None

    assert as_tenon(heat_proxy, admin) == expected
    if source != "auth":
        assert as_the_client(sandbox, admin) == expected


def test_a_kept_token_serves_only_its_own_trust(trust, run, admin, heat_proxy):
    own, impersonating = trust(impersonation=False), trust()
    for auth, user in [(own, own["username"]), (impersonating, "demo"), (own, own["username"])]:
        assert run("password", auth).outcome == "changed"
        assert as_tenon(heat_proxy, admin) == (user, "demo")
    admin.request("DELETE", f"/OS-TRUST/trusts/{own['trust_id']}")
    assert f'for trust "{own["trust_id"]}"' in run("password", own).message


def test_a_trust_and_a_project(trust, run, admin, heat_proxy):
    auth, other = trust(), admin.create("project")
    [trustee] = admin.request("GET", f"/users?name={auth['username']}").json()["users"]
    admin.add_member(trustee["id"], other["id"])

    together = run("password", auth | {"project_name": other["name"]})
    assert f'is "demo" and not "{other["name"]}"' in together.raw["warnings"][0]
    assert as_tenon(heat_proxy, admin)[1] == "demo"

    assert run("password", auth, auth={"project_name": other["name"]}).outcome == "changed"
    assert as_tenon(heat_proxy, admin)[1] == other["name"]


@pytest.mark.parametrize("lender", ["OS_TRUST_ID", "OS_CLOUD"])
def test_a_trust_is_never_taken_for_a_missing_project(trust, stack, sandbox, lender):
    auth = trust()
    sandbox.use_clouds(trusted={"auth": auth})
    trust_id = auth.pop("trust_id")
    sandbox.env[lender] = trust_id if lender == "OS_TRUST_ID" else "trusted"
    named = [{"cloud": {"auth": auth}}] if lender == "OS_TRUST_ID" else []
    for args in [{"cloud": None, "auth": auth}, *named]:
        result = stack.run(state="absent", **args)
        assert "the token is for no project" in result.message
        assert f"The trust of {lender}" in result.raw["warnings"][0]


def test_a_trust_with_a_token(trust, run, admin, heat_proxy):
    auth = trust()
    user = {"name": auth["username"], "password": auth["password"], "domain": {"id": "default"}}
    body = {"auth": {"identity": {"methods": ["password"], "password": {"user": user}}}}
    token = admin.request("POST", "/auth/tokens", json=body).headers["X-Subject-Token"]
    auth = {"auth_url": admin.url, "token": token, "trust_id": auth["trust_id"]}
    assert run("v3token", auth).outcome == "changed"
    assert as_tenon(heat_proxy, admin) == ("demo", "demo")


def test_a_trust_for_a_federated_user(federated, trust, run, admin, heat_proxy):
    assert run("v3oidcpassword", federated("v3oidcpassword")).outcome == "changed"
    token = {"X-Subject-Token": heat_proxy.requests[-1].headers["X-Auth-Token"]}
    ada = admin.request("GET", "/auth/tokens", headers=token).json()["token"]["user"]["id"]
    trust_id = trust(ada)["trust_id"]
    auth = federated("v3oidcpassword", project_name="", trust_id=trust_id)
    assert run("v3oidcpassword", auth).outcome == "changed"
    assert as_tenon(heat_proxy, admin) == ("demo", "demo")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"impersonation": False}, "Missing required credential: roles"),
        ({"allow_redelegation": False}, "the trust needs allow_redelegation"),
        ({"roles": [{"name": "member"}]}, "each implied role"),
    ],
    ids=["impersonation", "redelegation", "implied role"],
)
def test_what_a_trust_needs_to_create_a_stack(trust, run, stack, heat, fields, words):
    assert words in run("password", trust(**fields), check=False).outcome
    assert heat.show(stack.name) is None
