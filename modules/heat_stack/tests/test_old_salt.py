"""State files and calls written for the heat module that Salt had until 3008."""

import hashlib

import pytest
import yaml

from harness import lab
from harness.salt import state
from harness.stack import echo, held, template, trial

OLD_SLS = """\
heat.deployed:
  heat.deployed:
    - name: {{ pillar['stack'] }}
    - template: salt://templates/web.yaml
    - environment: salt://templates/web.env
    - params: {size: {{ pillar['size'] }}}
    - poll: 5
    - rollback: False
    - timeout: 7
    - update: {{ pillar['update'] }}
    - connection_user: nobody
"""


@pytest.fixture(autouse=True)
def old_set_up(salt, sandbox):
    auth = lab.cloud()["auth"]
    del sandbox.env["OS_CLOUD"]
    salt.config |= {
        "keystone.user": auth["username"],
        "keystone.password": auth["password"],
        "keystone.tenant": auth["project_name"],
        "keystone.auth_url": auth["auth_url"],
    }
    sandbox.write("templates/web.yaml", echo(size={"type": "number"}, colour={}))
    sandbox.write("templates/web.env", {"parameters": {"colour": "red"}})


def test_an_old_state_file_runs_unedited(salt, sandbox, stack):
    sandbox.write("old.sls", OLD_SLS)

    def apply(size, update, *options):
        salt.set_pillar({"stack": stack.name, "size": size, "update": update})
        [result] = salt.apply("old", *options)
        return result

    made = apply(1, False, "-l", "info")
    assert made.outcome == "changed"
    assert "connection_user is ignored" in made.raw["warnings"][0]
    assert f"{stack.name} CREATE_COMPLETE" in made.output, "progress is in the log"
    assert (stack.outputs, stack.shown("timeout_mins")) == ({"size": 1, "colour": "red"}, 7)

    left = apply(2, False)
    assert left.outcome == "ok" and "differs in its parameters" in left.message
    assert stack.outputs["size"] == 1

    assert apply(2, True).diff == {"parameters": {"old": {"size": 1}, "new": {"size": 2}}}
    assert stack.outputs["size"] == 2


def test_a_failed_stack_fails_the_state_and_poll_0_does_not_wait(salt, stack, heat):
    heat.create(stack.name, trial(fail=True))
    slow = heat.new_name()
    failed, started = salt.states(
        {
            stack.name: state("heat.deployed", template=template()),
            slow: state("heat.deployed", template=held(), poll=0),
        }
    )
    assert "CREATE_FAILED" in failed.outcome and not failed.changed
    assert started.outcome == "changed"
    assert heat.show(slow)["stack_status"] == "CREATE_IN_PROGRESS"


CALLS = """\
{% set name = pillar['stack'] %}
{% set web = 'salt://templates/web.yaml' %}
{% set env = 'salt://templates/web.env' %}
{% set results = [
  salt['heat.show_stack'](name),
  salt['heat.template_stack'](name),
  salt['heat.delete_stack'](name),
  salt['heat.show_stack'](),
  salt['heat.create_stack'](name, 'salt://absent.yaml'),
  salt['heat.create_stack'](name, web),
  salt['heat.update_stack'](name, web),
  salt['heat.create_stack'](name, web, env, {'size': 1}, 1),
  salt['heat.create_stack'](name, web, env, {'size': 1}, 1),
  salt['heat.update_stack'](name=name, template_file=web, environment=env, parameters={'size': 2}, poll=1),
  salt['heat.list_stack']()[name],
  salt['heat.show_stack'](name),
  salt['heat.template_stack'](name),
  salt['heat.delete_stack'](name, poll=1),
] %}
report:
  test.configurable_test_state:
    - comment: {{ results | json | json }}
"""  # noqa: E501


def test_the_execution_functions_give_their_old_results(salt, sandbox, stack):
    name = stack.name
    sandbox.write("calls.sls", CALLS)
    salt.set_pillar({"stack": name})
    [report] = salt.apply("calls")
    *verdicts, listed, shown, dumped, deleted = yaml.safe_load(report.message)

    expected = [
        (False, f"No stack {name}"),
        (False, f"No stack with {name}"),
        (False, f"No stack {name}"),
        (False, "Parameter name missing or None"),
        (False, "Can not open template"),
        (False, "Template not valid"),
        (False, "Update failed"),
        (True, f"Created stack '{name}'."),
        (False, f"The Stack ({name}) already exists"),
        (True, f"Updated stack '{name}'."),
    ]
    for verdict, (result, start) in zip(verdicts, expected, strict=True):
        assert (verdict["result"], verdict["comment"][: len(start)]) == (result, start)
    assert sorted(listed) == ["creation", "id", "links", "name", "owner", "reason", "status"]
    assert (listed["status"], list(listed["links"])) == ("UPDATE_COMPLETE", ["self"])
    assert shown["result"] is True and shown[name]["parameters"]["size"] == "2"
    assert yaml.safe_load(dumped["template"]) == echo(size={"type": "number"}, colour={})
    assert dumped["checksum"] == hashlib.md5(dumped["template"].encode()).hexdigest()
    assert deleted == {"result": True, "comment": f"Deleted stack {name}."}
    assert stack.shown("id") is None
