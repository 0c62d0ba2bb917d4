"""`tenon export`, and then its task and its state."""

import json

from harness.salt import Salt
from harness.stack import template

WORD, DEEP = "top-secret-word", "nested-secret-word"
HIDDEN = {"type": "string", "hidden": True}


def export(sandbox, name, *more):
    return json.loads(sandbox.run("tenon", "export", name, "out/it", *more).stdout)


def test_hidden_values_become_blanks_and_applying_is_no_change(sandbox, heat, ansible):
    name = heat.new_name()
    inner = template(
        parameters={"deep": HIDDEN}, outputs={"a": {"value": {"get_file": "file:///p/a"}}}
    )
    top = template(
        parameters={"a-word": HIDDEN, "a_word": HIDDEN, "text": {"type": "string"}},
        resources={"one": {"type": "file:///p/lib/inner.yaml"}, "two": {"type": "My::Inner"}},
    )
    environment = {
        "parameter_defaults": {"deep": DEEP},
        "resource_registry": {"My::Inner": "file:///p/lib/inner.yaml"},
    }
    files = {"file:///p/lib/inner.yaml": json.dumps(inner), "file:///p/a": "{{ text }}\r\n"}
    parameters = {"a-word": WORD, "a_word": WORD * 2, "text": "{{ stays }}"}
    heat.create(name, top, files=files, environment=environment, parameters=parameters, tags="a,b")
    marker, prefix = heat.write_marker(name), name.replace("-", "_")

    result = export(sandbox, name)

    own = ["a", "environment.yaml", "lib/inner.yaml", "template.yaml"]
    written = [*(f"heat/{path}" for path in own), "init.sls", "playbook.yaml"]
    values = {f"{prefix}_a_word": WORD, f"{prefix}_a_word_2": WORD * 2, f"{prefix}_deep": DEEP}
    assert result["files"] == written and ", ".join(values) in result["msg"]
    texts = "".join((sandbox.root / "out/it" / path).read_text() for path in written)
    assert "secret-word" not in texts
    playbook = sandbox.root / "out/it/playbook.yaml"
    assert "undefined" in ansible.playbook(playbook)[0].outcome
    assert ansible.playbook(playbook, "-e", json.dumps(values))[0].outcome == "ok"
    salt = Salt(sandbox)
    salt.set_pillar(values)
    assert salt.apply("out.it")[0].outcome == "ok"
    assert heat.write_marker(name) == marker


def test_nothing_is_written_outside_the_folder_or_overwritten(sandbox, heat, cli):
    name = heat.new_name()
    names = ["../../../up", "/etc/tenon-test", "template.yaml", "A", "a", "a/b", "-x y\n", "link/c"]
    names += ["files/heat/template.yaml", "vars_plugins/x.py"]
    outputs = {f"o{i}": {"value": {"get_file": file}} for i, file in enumerate(names)}
    heat.create(name, template(outputs=outputs), files={file: file for file in names}, tags="{{a")
    folder = sandbox.root / "out/it"
    assert export(sandbox, name, "--check")["changed"] and not folder.exists()

    (folder / "heat").mkdir(parents=True)
    (folder / "heat/link").symlink_to(sandbox.tmp)
    assert export(sandbox, name)["failed"] and list(sandbox.tmp.iterdir()) == []
    (folder / "heat/link").unlink()
    assert "{{a" in export(sandbox, name)["warnings"][0]
    assert {path.name for path in folder.iterdir()} == {"heat", "init.sls", "playbook.yaml"}
    assert {path.name for path in sandbox.root.iterdir()} == {"out"}
    task = {"name": name, "template": str(folder / "heat/template.yaml")}
    assert cli.run("heat_stack", task).outcome == "ok"
    assert not export(sandbox, name)["changed"]

    edited = sandbox.write("out/it/heat/template.yaml", "edited")
    (folder / "init.sls").unlink()
    assert "--force" in export(sandbox, name)["msg"]
    assert (edited.read_text(), (folder / "init.sls").exists()) == ("edited", False)
    assert export(sandbox, name, "--force")["files"] == ["heat/template.yaml", "init.sls"]


def test_a_secret_in_a_template_makes_the_files_private(sandbox, heat):
    name = heat.new_name()
    heat.create(name, template(parameters={"word": HIDDEN | {"default": WORD}}))
    assert "only you may read" in export(sandbox, name)["warnings"][0]
    assert (sandbox.root / "out/it/heat/template.yaml").stat().st_mode & 0o777 == 0o600
