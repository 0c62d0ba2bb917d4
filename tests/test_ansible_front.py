"""What the collection adds to the binary: docs, defaults, file search and serialisation."""

import json
import textwrap

from harness import lab

HEAT_STACK = "tenon.cloud.heat_stack"


def saying(text):
    return {"heat_template_version": "2018-08-31", "outputs": {"says": {"value": text}}}


def test_ansible_doc_lists_and_shows_every_module(sandbox):
    folders = [path.parent.name for path in lab.ROOT.glob("modules/*/tests")]
    modules = {f"tenon.cloud.{name}" for name in folders if name != "tenon"}
    assert HEAT_STACK in modules

    listing = sandbox.run("ansible-doc", "--list", "--json", "tenon.cloud")
    assert modules <= json.loads(listing.stdout).keys()
    assert "[WARNING]" not in listing.stderr

    page = sandbox.run("ansible-doc", *modules)
    assert page.returncode == 0, page.stderr
    assert "[WARNING]" not in page.stderr
    assert "parameters" in page.stdout


def test_module_defaults_group_reaches_full_and_short_names(ansible, heat, sandbox):
    sandbox.use_clouds(elsewhere=lab.cloud())
    sandbox.env.pop("OS_CLOUD", None)
    args = {"name": heat.new_name(), "template": "stack.yaml"}
    sandbox.write("stack.yaml", saying("hello"))

    results = ansible.tasks(
        [{HEAT_STACK: args}, {"heat_stack": args}],
        collections=["tenon.cloud"],
        module_defaults={"group/tenon.cloud.openstack": {"cloud": "elsewhere"}},
    )

    assert [result.outcome for result in results] == ["changed", "ok"]
    assert heat.outputs(args["name"]) == {"says": "hello"}


def test_one_modules_defaults_reach_no_other(ansible, heat):
    name = heat.new_name()
    defaults = {HEAT_STACK: {"state": "absent"}, "tenon.cloud.heat_stack_info": {"name": name}}

    results = ansible.tasks(
        [{HEAT_STACK: {"name": name}}, {"tenon.cloud.heat_stack_info": {}}, {HEAT_STACK: {}}],
        module_defaults=defaults,
    )

    assert [result.outcome for result in results[:2]] == ["ok", "ok"]
    assert results[1].raw["stacks"] == []
    assert "name is required" in results[2].message


def test_task_keywords_reach_the_binary(ansible, heat, sandbox):
    clouds = sandbox.write("it's 100%  here/c.yaml", {"clouds": {"private": lab.cloud()}})
    sandbox.write("stack.yaml", saying("hello"))
    name = heat.new_name()
    task = {
        HEAT_STACK: {"name": name, "cloud": "private", "template": "stack.yaml"},
        "environment": {"OS_CLIENT_CONFIG_FILE": str(clouds)},
        "check_mode": True,
    }

    plain, with_diff = ansible.tasks([task, {**task, "diff": True}])

    assert (plain.outcome, with_diff.outcome) == ("changed", "changed")
    assert not plain.diff
    assert "+    value: hello" in with_diff.diff["prepared"]
    assert heat.show(name) is None


def test_relative_files_are_found_in_the_role_then_by_the_playbook(ansible, heat, sandbox):
    sandbox.write("site/roles/web/files/both.yaml", saying({"get_file": "word.txt"}))
    sandbox.write("site/roles/web/files/word.txt", "role")
    sandbox.write("site/both.yaml", saying("shadowed"))
    sandbox.write("site/word.txt", "shadowed")
    sandbox.write("site/only.yaml", saying("playbook"))
    stacks = {heat.new_name(): "both.yaml", heat.new_name(): "only.yaml"}
    tasks = [
        {HEAT_STACK: {"name": name, "cloud": "lab", "template": template}}
        for name, template in stacks.items()
    ]
    sandbox.write("site/roles/web/tasks/main.yaml", tasks)
    play = {"hosts": "localhost", "gather_facts": False, "roles": ["web"]}

    results = ansible.playbook(sandbox.write("site/site.yaml", [play]))

    assert [result.outcome for result in results] == ["changed", "changed"]
    assert [heat.outputs(name)["says"] for name in stacks] == ["role", "playbook"]


def test_a_parent_folder_is_not_reached_through_a_missing_files_folder(ansible, heat, sandbox):
    sandbox.write("stack.yaml", saying("parent"))
    sandbox.write("site/stack.yaml", saying("beside"))
    args = {"name": heat.new_name(), "cloud": "lab", "template": "../stack.yaml"}
    play = {"hosts": "localhost", "gather_facts": False, "tasks": [{HEAT_STACK: args}]}

    [result] = ansible.playbook(sandbox.write("site/site.yaml", [play]))

    assert result.outcome == "changed"
    assert heat.outputs(args["name"]) == {"says": "parent"}


def test_vault_values_and_dates_arrive_as_text_and_leave_no_trace(ansible, heat, sandbox):
    secret = "vaulted-Zk81"
    password_file = f"--vault-password-file={sandbox.write('vault-password', 'sesame')}"
    vaulted = sandbox.run("ansible-vault", "encrypt_string", password_file, stdin=secret).stdout
    template = saying([{"get_param": "word"}, {"get_param": "day"}])
    template["parameters"] = {"word": {"type": "string"}, "day": {"type": "string"}}
    sandbox.write("stack.yaml", template)
    name = heat.new_name()
    playbook = f"""
- hosts: localhost
  gather_facts: false
  tasks:
    - {HEAT_STACK}:
        name: {name}
        cloud: lab
        template: stack.yaml
        parameters:
          day: 2024-02-29
          word: {textwrap.indent(vaulted, "  ")}
"""

    [result] = ansible.playbook(sandbox.write("site.yaml", playbook), password_file, "-vvv")

    assert result.outcome == "changed"
    assert heat.outputs(name) == {"says": [secret, "2024-02-29"]}
    commands = [line for line in result.output.splitlines() if " EXEC " in line]
    assert commands
    assert not [command for command in commands if secret in command]
    assert sandbox.files_holding(secret) == []


def test_async_is_refused_with_the_remedy(ansible, heat, sandbox):
    sandbox.write("stack.yaml", saying("hello"))
    args = {"name": heat.new_name(), "cloud": "lab", "template": "stack.yaml"}

    [result] = ansible.tasks([{HEAT_STACK: args, "async": 60}])

    assert result.failed
    assert "wait: false" in result.message
    assert heat.show(args["name"]) is None
