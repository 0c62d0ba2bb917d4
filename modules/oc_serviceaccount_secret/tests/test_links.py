"""Reading an account's links, and an account that is not there."""


def test_list_and_a_missing_account(cli, kube):
    def run(check=False, **args):
        given = {"service_account": "robot", "namespace": kube.namespace, "secret": "s", **args}
        return cli.run("oc_serviceaccount_secret", given, check)

    preview = run(check=True)
    assert preview.outcome == "changed" and "create it first" in preview.raw["warnings"][0]
    assert "create it first" in run().outcome
    assert run(state="absent").outcome == "ok"
    assert kube.names("serviceaccounts") == []

    links = {"secrets": [{"name": "a"}], "imagePullSecrets": [{"name": "b"}]}
    kube.create("serviceaccounts", {"metadata": {"name": "robot"}, **links})
    found = run(state="list").raw["module_results"]
    assert [found["results"], found["image_pull_secrets"]] == list(links.values())
