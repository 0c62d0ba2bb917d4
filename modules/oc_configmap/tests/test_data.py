"""What is particular to config maps."""


def test_text_and_bytes_match_kubectls_and_survive_a_replacement(cli, kube, sandbox):
    binary = str(sandbox.write("binary", bytes(range(256))))
    kube.kubectl("create", "configmap", "it", f"--from-file=b={binary}", "--from-literal=port=80")
    made = kube.get("configmaps", "it")

    def run(**args):
        return cli.run("oc_configmap", {"name": "it", "namespace": kube.namespace, **args})

    assert run(from_file={"b": binary}, from_literal={"port": 80}).outcome == "ok"
    assert run(immutable=True).outcome == "changed"
    replaced = run(from_literal={"port": 81}, append=True, force=True)

    assert replaced.diff["after"]["data"]["port"] == "81"
    assert "quotes" in replaced.raw["warnings"][0]
    stored = kube.get("configmaps", "it")
    assert (stored["data"], stored["binaryData"]) == ({"port": "81"}, made["binaryData"])
    assert kube.names("configmaps") == ["it"]
