"""Every way to sign in, against the lab's Keystone and Heat.

A sign-in has worked when a check run would delete a stack that only the lab's project holds.
"""

import json
import math
from contextlib import ExitStack, closing

import pytest
import yaml

from harness import lab, tls
from harness.heat import Heat
from harness.keystone import Keystone
from harness.proxy import Answer

EMPTY = {"heat_template_version": "2021-04-16"}
AUTH = "POST /v3/auth/tokens"


@pytest.fixture(scope="module")
def stack():
    heat = Heat()
    name = heat.new_name()
    heat.create(name, EMPTY)
    yield name
    heat.clean_up()


@pytest.fixture(scope="module")
def keystone():
    client = Keystone()
    yield client
    client.clean_up()


@pytest.fixture(scope="module")
def outsider(keystone):
    """A user of another domain, who is in the lab's project and in its namesake in that domain."""
    admin = Keystone("lab-admin")
    domain = admin.create("domain")
    namesake = admin.create(
        "project", name=lab.cloud()["auth"]["project_name"], domain_id=domain["id"]
    )
    password = "01234567"  # An octal number to YAML.
    user = admin.create("user", domain_id=domain["id"], password=password)
    for project_id in (keystone.project_id, namesake["id"]):
        admin.add_member(user["id"], project_id)
    yield {
        "auth_url": keystone.url,
        "username": user["name"],
        "password": password,
        "user_domain_name": domain["name"],
        "project_name": namesake["name"],
    }
    admin.clean_up()


@pytest.fixture(scope="module")
def credential(keystone):
    return keystone.create("application_credential", below=f"/users/{keystone.user_id}")


@pytest.fixture
def auth():
    return lab.cloud()["auth"]


@pytest.fixture
def look(cli, sandbox, stack):
    """Looks for the stack, with no credentials but those that the test supplies."""
    sandbox.env = {name: v for name, v in sandbox.env.items() if not name.startswith("OS_")}
    # An empty file nearby keeps the search from reaching the machine's own.
    for stem in ("clouds", "secure", "clouds-public"):
        sandbox.write(sandbox.home / f".config/openstack/{stem}.json", {})
    return lambda **args: cli.run("heat_stack", {"name": stack, "state": "absent", **args}, True)


def openrc(auth):
    return {f"OS_{key.upper()}": value for key, value in auth.items()}


def test_clouds_yaml_with_secure_yaml(look, sandbox, auth):
    secure = {"auth": {"password": auth.pop("password")}}
    sandbox.write(sandbox.home / ".config/openstack/clouds.yml", {"clouds": {"a": {"auth": auth}}})
    assert "found no password" in look(cloud="a").outcome
    sandbox.write("secure.yaml", {"clouds": {"a": secure}})
    assert look(cloud="a").outcome == "changed"


def test_os_cloud_with_the_password_in_the_environment(look, sandbox, auth):
    sandbox.env |= {"OS_CLOUD": "b", "OS_PASSWORD": auth.pop("password")}
    sandbox.use_clouds(a=lab.cloud("lab-admin"), b={"auth": auth})
    assert look().outcome == "changed"


def test_profile_from_clouds_public_yaml(look, sandbox, auth):
    vendor = {"auth": {"auth_url": auth.pop("auth_url")}, "regions": ["RegionOne"]}
    sandbox.write("clouds-public.yaml", {"public-clouds": {"acme": vendor}})
    sandbox.use_clouds(a={"profile": "acme", "auth": auth})
    assert look(cloud="a").outcome == "changed"


def test_openrc_as_horizon_writes_it(look, sandbox, auth, keystone):
    more = {"project_id": keystone.project_id, "project_domain_id": "default", "cacert": ""}
    more |= {"region_name": "RegionOne", "interface": "public", "identity_api_version": "3"}
    sandbox.env |= openrc(auth | more)
    assert look().outcome == "changed"


def test_openrc_from_the_days_of_tenants(look, sandbox, auth):
    sandbox.env |= {
        "OS_AUTH_URL": auth["auth_url"].replace("/v3", "/v2.0/"),
        "OS_USERNAME": auth["username"],
        "OS_PASSWORD": auth["password"],
        "OS_TENANT_NAME": auth["project_name"],
        "OS_ENDPOINT_TYPE": "publicURL",
    }
    assert look().outcome == "changed"


def test_options_outrank_the_environment(look, sandbox, auth):
    sandbox.env |= openrc(auth | {"project_name": "elsewhere"})
    assert look().failed
    assert look(auth=auth).outcome == "changed"
    assert look(cloud=lab.cloud()).outcome == "changed"
    assert look(auth={"project_name": auth["project_name"]}).outcome == "changed"


def test_an_unknown_cloud_does_not_fall_through(look, sandbox, auth):
    sandbox.env |= openrc(auth)
    sandbox.use_clouds(staging=lab.cloud())
    assert 'unknown cloud "stagin"; did you mean "staging"?' in look(cloud="stagin").outcome


@pytest.mark.parametrize("ending", ["", "/", "/v3", "/v3/"])
def test_no_version_document_is_needed(look, auth, proxy_to, ending):
    proxy = proxy_to(auth["auth_url"])
    proxy.inject("^GET", Answer(404), times=math.inf)
    auth["auth_url"] = proxy.url.removesuffix("/v3") + ending
    assert look(auth=auth).outcome == "changed"
    assert [f"{request.method} {request.path}" for request in proxy.requests] == [AUTH]


def test_an_auth_url_that_is_not_keystone_says_so(look, auth, proxy_to):
    proxy = proxy_to(auth["auth_url"])
    proxy.inject(AUTH, Answer(200, b"<html>Dashboard</html>"))
    assert "check that auth_url is Keystone's" in look(auth=auth | {"auth_url": proxy.url}).outcome
    assert "HTTP 404" in look(auth=auth | {"auth_url": proxy.url + "/wrong"}).outcome


@pytest.mark.parametrize(
    "domain",
    [{"project_domain_name": "Default"}, {"project_domain_id": "default"}, {}],
    ids=["name", "id", "unsaid"],
)
def test_user_and_project_keep_their_own_domains(look, sandbox, outsider, domain):
    sandbox.use_clouds(a={"auth": outsider | domain})
    assert look(cloud="a").outcome == "changed"


def test_a_project_of_the_same_name_in_another_domain_is_another_project(look, outsider):
    assert look(auth=outsider | {"domain_name": outsider["user_domain_name"]}).outcome == "ok"


def test_default_domain(look, outsider, keystone):
    assert look(cloud={"auth": outsider, "default_domain": "default"}).outcome == "changed"
    assert 'domain "none"' in look(cloud={"auth": outsider, "default_domain": "none"}).outcome


def test_a_password_of_digits_works_as_typed_or_is_refused(look, sandbox, outsider):
    text = yaml.safe_dump({"clouds": {"a": {"auth": outsider}}})
    assert "'01234567'" in text
    sandbox.write("clouds.yaml", text.replace("'01234567'", "01234567"))
    assert look(cloud="a").outcome == "changed"
    assert "put it in quotes" in look(auth=outsider | {"password": 0o1234567}).outcome


def test_ids_in_place_of_names(look, auth, keystone):
    ids = {"user_id": keystone.user_id, "project_id": keystone.project_id}
    assert look(auth=auth | ids | {"username": "x", "project_name": "x"}).outcome == "changed"


@pytest.mark.parametrize("scoped", [False, True])
def test_token(look, keystone, scoped):
    auth = {"auth_url": keystone.url, "token": keystone.new_token()}
    if scoped:
        auth["project_id"] = keystone.project_id
    assert look(auth=auth, auth_type="v3token").outcome == "changed"


@pytest.mark.parametrize("by", ["id", "name"])
def test_an_application_credential_is_sent_with_no_scope(look, auth, credential, proxy_to, by):
    proxy = proxy_to(auth["auth_url"])
    del auth["password"]
    auth |= {"auth_url": proxy.url, "project_name": "left-over"}
    auth[f"application_credential_{by}"] = credential[by]
    auth["application_credential_secret"] = credential["secret"]
    result = look(auth=auth, auth_type="v3applicationcredential")
    assert result.outcome == "changed"
    assert 'The project is "demo" and not "left-over"' in result.raw["warnings"][0]
    assert "scope" not in json.loads(proxy.requests[0].body)["auth"]


def test_an_auth_type_that_tenon_lacks_is_refused_before_any_request(look, auth, proxy_to):
    proxy = proxy_to(auth["auth_url"])
    result = look(auth=auth | {"auth_url": proxy.url}, auth_type="v3totp")
    assert 'auth_type "v3totp" is not supported' in result.outcome
    assert proxy.requests == []


def test_a_refusal_names_the_account_and_never_the_password(look, auth, proxy_to):
    wrong = auth | {"password": "not-the-password"}
    result = look(auth=wrong)
    for part in (auth["auth_url"], 'user "demo"', 'project "demo"', "requires authentication"):
        assert part in result.outcome

    proxy = proxy_to(auth["auth_url"])
    proxy.inject(AUTH, lambda request: Answer(400, request.body))
    echoed = look(auth=wrong | {"auth_url": proxy.url})
    assert "******" in echoed.outcome
    assert wrong["password"] not in result.output + echoed.output


def test_a_token_for_no_project_says_so(look, auth):
    del auth["project_name"]
    assert "give project_name or project_id" in look(auth=auth).outcome


@pytest.fixture
def at_home(keystone):
    """`auth` with no project, for a member of the lab's whose default project is another."""
    admin = Keystone("lab-admin")
    home = admin.create("project")
    user = admin.create("user", password="at-home-password", default_project_id=home["id"])
    for project_id in (home["id"], keystone.project_id):
        admin.add_member(user["id"], project_id)
    yield {"auth_url": keystone.url, "username": user["name"], "password": "at-home-password"}
    admin.clean_up()


def warnings_of(result):
    return " ".join(result.raw.get("warnings", []))


@pytest.mark.parametrize("source", ["auth", "cloud", "OS_CLOUD"])
def test_a_project_that_only_a_variable_names_is_used(look, sandbox, at_home, source):
    sandbox.use_clouds(a={"auth": at_home})
    args = {"auth": {"auth": at_home}, "cloud": {"cloud": "a"}, "OS_CLOUD": {}}[source]
    sandbox.env |= {} if args else {"OS_CLOUD": "a"}
    in_default_project = look(**args)
    assert (in_default_project.outcome, warnings_of(in_default_project)) == ("ok", "")

    sandbox.env["OS_PROJECT_NAME"] = "demo"
    result = look(**args)
    assert result.outcome == "changed"
    assert "OS_PROJECT_NAME" in warnings_of(result)

    sandbox.env["OS_AUTH_URL"] = at_home["auth_url"].replace("/v3", "/another/v3")
    result = look(**args)
    assert result.outcome == "ok" and "OS_PROJECT_NAME" in warnings_of(result)


def test_auth_with_no_project_takes_that_of_the_same_users_cloud(look, sandbox, at_home):
    sandbox.use_clouds(own={"auth": at_home | {"project_name": "demo"}}, anothers=lab.cloud())
    for name, outcome in (("own", "changed"), ("anothers", "ok"), ("no-such-cloud", "ok")):
        sandbox.env["OS_CLOUD"] = name
        result = look(auth=at_home)
        assert result.outcome == outcome
        assert ("OS_CLOUD" in warnings_of(result)) == (name != "no-such-cloud")


@pytest.mark.parametrize("source", ["openrc", "only cloud"])
def test_another_users_project_is_not_taken(look, sandbox, auth, at_home, source):
    if source == "openrc":
        sandbox.env |= openrc(auth)
    else:
        sandbox.use_clouds(a={"auth": auth})
    result = look(auth=at_home)
    assert result.outcome == "ok" and 'The project "demo"' in warnings_of(result)


def test_variables_do_not_move_a_task_with_auth(look, sandbox, auth, heat, proxy_to):
    elsewhere = proxy_to(heat.url)
    del auth["user_domain_name"]
    moves = {"region_name": "Other", "orchestration_endpoint_override": elsewhere.url}
    sandbox.env |= openrc(auth | moves | {"user_domain_name": "corp"})
    result = look(auth=auth)
    assert result.outcome == "changed" and elsewhere.requests == []
    named = "OS_ORCHESTRATION_ENDPOINT_OVERRIDE, OS_REGION_NAME, OS_USER_DOMAIN_NAME."
    assert named in warnings_of(result)


def test_a_variables_endpoint_is_only_for_os_cloud(look, sandbox, auth, heat, proxy_to):
    elsewhere, another_keystone = proxy_to(heat.url), proxy_to(auth["auth_url"])
    sandbox.use_clouds(a={"auth": auth})
    sandbox.env |= openrc({"cloud": "a", "orchestration_endpoint_override": elsewhere.url})
    others = {"auth": auth | {"auth_url": another_keystone.url}}
    for args in (others, {"region_name": "RegionOne"}, {"interface": "public"}):
        assert look(**args).outcome == "changed" and elsewhere.requests == []
    assert "OS_ORCHESTRATION_ENDPOINT_OVERRIDE" in warnings_of(look()) and elsewhere.requests


def test_a_secret_goes_only_where_it_is_meant_to(look, sandbox, auth, keystone, proxy_to):
    another_keystone, password = proxy_to(auth["auth_url"]), auth.pop("password")
    far = auth | {"auth_url": another_keystone.url}
    sandbox.use_clouds(
        a={"auth": auth}, far={"auth": far}, bob={"auth": auth | {"username": "bob"}}
    )
    sandbox.env |= {"OS_CLOUD": "a", "OS_PASSWORD": password}
    assert look(cloud="a").outcome == "changed"
    assert "not used: OS_PASSWORD" in look(cloud="far").message
    assert another_keystone.requests == []
    del sandbox.env["OS_CLOUD"], sandbox.env["OS_PASSWORD"]
    sandbox.env["OS_TOKEN"] = keystone.new_token()
    assert "not used: OS_TOKEN" in look(cloud="bob").message


def test_an_option_without_effect_gets_a_warning(look, sandbox, auth, keystone):
    exact = {"project_id": keystone.project_id}
    sandbox.use_clouds(a={"auth": auth | exact, "orchestration_region_name": "RegionOne"})
    for words, args in {
        "Option cloud is empty": {"cloud": ""},
        "project_name is empty in option auth": {"auth": {"project_name": ""}},
        "because it is outranked by orchestration_region_name": {"region_name": "Other"},
        "because it is outranked by project_id": {"auth": {"project_domain_name": "x"}},
        "because it is outranked by the user's own domain": {"auth": {"domain_name": "x"}},
        "The identity provider is ignored": {"auth": {"client_id": "openstack"}},
    }.items():
        result = look(**args)
        assert result.outcome == "changed" and words in warnings_of(result)
    assert warnings_of(look(region_name="RegionOne")) == ""


def test_a_password_over_an_application_credential_names_auth_type(look, auth):
    cloud = {"auth_type": "v3applicationcredential", "auth": {"auth_url": auth.pop("auth_url")}}
    assert "or change auth_type" in look(cloud=cloud, auth=auth).message
    assert look(cloud=cloud, auth=auth, auth_type="password").outcome == "changed"


@pytest.mark.parametrize("left_out", ["auth_url", "user_domain_name", "auth_type"])
def test_a_variable_fills_os_cloud_as_in_the_client(look, sandbox, outsider, credential, left_out):
    auth = outsider | {"project_domain_id": "default"}
    if left_out == "auth_type":
        auth, variables = {"auth_url": auth["auth_url"]}, {"auth_type": "v3applicationcredential"}
        variables |= {f"application_credential_{key}": credential[key] for key in ("id", "secret")}
    else:
        variables = {left_out: auth.pop(left_out)}
    sandbox.use_clouds(a={"auth": auth})
    sandbox.env["OS_CLOUD"] = "a"
    assert look().failed
    sandbox.env |= openrc(variables)
    result = look()
    assert result.outcome == "changed"
    if left_out == "user_domain_name":  # The default domain may have a user of that name too.
        assert "leaves out: OS_USER_DOMAIN_NAME." in warnings_of(result)
    else:
        assert warnings_of(result) == ""
    assert sandbox.run("openstack", "token", "issue").returncode == 0


def test_os_cloud_outranks_a_variable_with_a_warning(look, sandbox, auth):
    sandbox.use_clouds(a={"auth": auth})
    others = {"user_domain_name": "corp", "tenant_name": "other", "password": "another-password"}
    sandbox.env |= openrc(auth | others | {"cloud": "a", "interface": "public", "insecure": "true"})
    del sandbox.env["OS_PROJECT_NAME"]
    result = look()
    assert result.outcome == "changed"
    named = "OS_INSECURE, OS_PASSWORD, OS_TENANT_NAME, OS_USER_DOMAIN_NAME."
    assert warnings_of(result).endswith(f"clouds.yaml: {named}")


def test_what_is_ignored_gets_a_warning(look, auth):
    result = look(auth=auth | {"user_domian_id": "x"}, sdk_log_path="sdk.log")
    assert result.outcome == "changed"
    warnings = " ".join(result.raw["warnings"])
    assert "sdk_log_path" in warnings
    assert 'did you mean "user_domain_id"' in warnings


def test_region_and_interface_choose_the_endpoint(look, auth, heat, proxy_to):
    """The lab has one region, so a second is added to Keystone's answer."""
    identity, second = proxy_to(auth["auth_url"]), proxy_to(heat.url)

    def add_region(request):
        answer = identity.forward(request)
        body = json.loads(answer.body)
        endpoint = {"region": "Two", "interface": "internal", "url": second.url}
        body["token"]["catalog"].append({"type": "orchestration", "endpoints": [endpoint]})
        return Answer(answer.status, json.dumps(body).encode(), answer.headers)

    identity.inject(AUTH, add_region, times=math.inf)
    auth["auth_url"] = identity.url
    assert look(auth=auth, region_name="RegionOne", interface="internal").outcome == "changed"
    assert "set interface to internal" in look(auth=auth, region_name="Two").outcome
    assert 'unknown region "Three"' in look(auth=auth, region_name="Three").outcome
    assert "No region is set" in look(auth=auth, interface="internal").raw["warnings"][0]
    assert second.requests == []
    assert look(auth=auth, region_name="Two", endpoint_type="internal").outcome == "changed"
    assert second.requests


@pytest.mark.parametrize("path", ["", "/v1", "/v1/%(project_id)s"])
def test_endpoint_override(look, auth, heat, proxy_to, path):
    proxy = proxy_to(heat.url)
    override = proxy.url.partition("/v1")[0] + path
    result = look(cloud={"auth": auth, "orchestration_endpoint_override": override})
    assert result.outcome == "changed"
    assert proxy.requests


def test_a_token_that_ends_during_the_wait_is_replaced_once(cli, auth, heat, proxy_to):
    identity, proxy = proxy_to(auth["auth_url"]), proxy_to(heat.url)

    def expire(request):
        # Heat remembers a token that it has accepted, so revoking it would not show.
        if any(earlier.method == "POST" for earlier in proxy.requests[:-1]):
            token = request.headers["X-Auth-Token"]
            if token == first_token():
                request.headers = request.headers | {"X-Auth-Token": "expired"}
        return proxy.forward(request)

    def first_token():
        return proxy.requests[0].headers["X-Auth-Token"]

    proxy.inject("^GET", expire, times=math.inf)
    name = heat.new_name()
    auth["auth_url"] = identity.url
    cloud = {"auth": auth, "orchestration_endpoint_override": proxy.url}
    result = cli.run("heat_stack", {"name": name, "template": EMPTY, "cloud": cloud})
    assert result.outcome == "changed"
    assert heat.show(name)["stack_status"] == "CREATE_COMPLETE"
    assert len(identity.requests) == 2


def test_a_lone_token_that_ends_fails_clearly(look, keystone, heat, proxy_to):
    token, proxy = keystone.new_token(), proxy_to(heat.url)

    def revoke(request):
        keystone.revoke(token)
        return proxy.forward(request)

    proxy.inject("^GET", revoke)
    auth = {"auth_url": keystone.url, "token": token}
    result = look(cloud={"auth": auth, "orchestration_endpoint_override": proxy.url})
    assert proxy.requests
    assert "the token may have expired" in result.outcome
    assert token not in result.output


@pytest.fixture
def server(sandbox):
    return tls.self_signed(sandbox.root, "server")


@pytest.fixture
def https_cloud(auth, heat, server):
    """Makes a cloud whose Keystone and Heat both have a self-signed certificate."""
    with ExitStack() as stack:

        def make(client=None):
            identity, orchestration = (
                stack.enter_context(closing(tls.Terminator(url, server, client))).url
                for url in (auth["auth_url"], heat.url)
            )
            return {
                "auth": auth | {"auth_url": identity},
                "orchestration_endpoint_override": orchestration,
            }

        yield make


@pytest.mark.parametrize(
    ("in_file", "options"),
    [
        ({"verify": False}, {}),
        ({"insecure": True}, {}),
        ({"cacert": "server.crt"}, {}),
        ({"verify": "server.crt"}, {}),
        ({"verify": True}, {"validate_certs": False}),
        ({}, {"ca_cert": "server.crt"}),
    ],
    ids=str,
)
def test_a_self_signed_cloud_is_reached_when_allowed(look, sandbox, https_cloud, in_file, options):
    sandbox.use_clouds(a=https_cloud() | in_file)
    assert look(cloud="a", **options).outcome == "changed"


@pytest.mark.parametrize(
    ("in_file", "options", "cause"),
    [
        ({}, {}, "unknown authority; name the authority to trust with ca_cert"),
        ({"cacert": "other.crt"}, {}, "unknown authority"),
        ({"insecure": True}, {"verify": True}, "unknown authority"),
        ({"cacert": "missing.crt"}, {}, "missing.crt: no such file"),
        ({"cacert": "server.key"}, {}, "holds no certificate"),
    ],
    ids=["unsaid", "other", "option", "missing", "key"],
)
def test_a_self_signed_cloud_is_otherwise_refused(
    look, sandbox, https_cloud, in_file, options, cause
):
    tls.self_signed(sandbox.root, "other")
    sandbox.use_clouds(a=https_cloud() | in_file)
    assert cause in look(cloud="a", **options).outcome


@pytest.mark.parametrize("variable", ["REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"])
def test_the_authorities_that_requests_trusts(variable, look, sandbox, https_cloud, server):
    cloud = https_cloud()
    sandbox.write("authorities/one.pem", (sandbox.root / server.cert).read_text())
    for bundle in ("authorities/one.pem", "authorities"):
        sandbox.env[variable] = bundle
        assert look(cloud=cloud).outcome == "changed"

    other = tls.self_signed(sandbox.root, "other")
    assert "unknown authority" in look(cloud=cloud, ca_cert=other.cert).outcome
    sandbox.env[variable] = "missing.pem"
    assert f"{variable} is ignored" in look(cloud=lab.cloud()).raw["warnings"][0]


def test_client_certificate(look, sandbox, https_cloud, server):
    client = tls.self_signed(sandbox.root, "client")
    cloud = https_cloud(client) | {"cacert": server.cert}
    key = (sandbox.root / client.key).read_text()
    both = sandbox.write("both.pem", key + (sandbox.root / client.cert).read_text())
    assert look(cloud=cloud).failed
    assert look(cloud=cloud | {"cert": client.cert, "key": client.key}).outcome == "changed"
    assert look(cloud=cloud, client_cert=str(both)).outcome == "changed"

    pasted = look(cloud=cloud, client_cert=client.cert, client_key=key)
    assert "expected a file's path" in pasted.outcome
    assert key.splitlines()[1] not in pasted.output


def salt_keys(auth):
    names = {"username": "user", "project_name": "tenant"}
    return {f"keystone.{names.get(key, key)}": value for key, value in auth.items()}


def look_from_salt(salt, stack, **args):
    return salt.run("heat_stack", {"name": stack, "state": "absent", **args}, check=True)


def test_salts_keystone_keys_outrank_the_environment(salt, sandbox, stack, outsider):
    sandbox.env["OS_CLOUD"] = "no-such-cloud"
    salt.config |= salt_keys(outsider)
    assert look_from_salt(salt, stack).outcome == "changed"


def test_salts_profile_outranks_its_keystone_keys(salt, stack, auth, https_cloud):
    secured = https_cloud()["auth"] | {"insecure": True}
    salt.config |= salt_keys(auth | {"password": "not-the-password"})
    salt.set_pillar({"production": salt_keys(secured)})
    result = look_from_salt(salt, stack, profile="production")
    assert result.outcome == "changed"
    assert auth["password"] not in result.output


def test_an_unknown_profile_does_not_fall_through(salt, stack, auth):
    salt.config |= salt_keys(auth)
    assert 'profile "nowhere"' in look_from_salt(salt, stack, profile="nowhere").outcome
