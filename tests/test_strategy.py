"""tenon.cloud.linear gives the callback events, registered values and recap of builtin linear."""

import json
import random

import pytest
import yaml

from harness import lab

HOSTS = {"one": {"n": 1, "words": ["a"]}, "two": {"n": 2, "words": [], "only_two": True}}
IN_CONTROLLER = "Skipped in the controller"

# Each task's name says whether the controller may settle it.
EDGE_CASES = """
- hosts: all
  gather_facts: false
  remote_user: somebody
  vars:
    quiet: true
    small: "{{ n < 2 }}"
    looked_up: "{{ lookup('pipe', 'echo x >> ' ~ tally) }}"
  handlers:
    - {name: settled handler, debug: {msg: h}, when: n == 1}
  tasks:
    - {name: settled literal, debug: {}, when: false, register: literal}
    - {name: settled second of two, debug: {}, when: [n > 0, n > 1], register: second}
    - {name: settled through a variable, debug: {}, when: small}
    - {name: settled by a result, debug: {}, when: second is not skipped}
    - {name: settled no_log, debug: {}, when: n == 9, no_log: true, register: silent}
    - {name: settled run_once, debug: {}, when: n == 9, run_once: true, register: once}
    - {name: settled until, debug: {}, when: n == 9, until: false}
    - {name: settled undefined arguments, debug: {msg: "{{ nothing }}"}, when: nothing is defined}
    - {name: settled include, include_tasks: included.yaml, when: n == 2}
    - {name: settled import, import_tasks: included.yaml, when: n == 2}
    - {name: settled role, include_role: {name: absent}, when: n == 9}
    - {name: notifier, debug: {}, changed_when: true, notify: settled handler}
    - meta: flush_handlers
    - block:
        - {name: settled by its block, fail: {}}
      rescue:
        - {name: settled in a rescue, debug: {}, when: n == 9}
      always:
        - {name: settled in always, debug: {}, when: n == 9}
      when: n == 1
    - {name: worker loop, debug: {}, loop: [1], when: item is not defined, register: looped}
    - {name: worker with, debug: {}, with_items: [1], when: false}
    - {name: worker empty loop, debug: {}, loop: [], when: false}
    - {name: worker delegate, debug: {}, delegate_to: "{{ no }}", when: false, ignore_errors: true}
    - {name: worker templated no_log, debug: {}, no_log: "{{ quiet }}", when: false}
    - {name: worker lookup, debug: {}, when: looked_up == ''}
    - {name: worker random, debug: {}, when: "[1] | random == 2"}
    - {name: worker random by name, debug: {}, when: "[[1]] | map('random') | first == 2"}
    - {name: worker file test, debug: {}, when: "'/no/such' is exists"}
    - {name: worker clock, debug: {}, when: now().year < 2000}
    - {name: worker address, debug: {}, when: ansible_host is defined}
    - {name: worker user, debug: {}, when: ansible_user | default('') == 'somebody'}
    - {name: worker search path, debug: {}, when: ansible_search_path is defined}
    - {name: worker hostvars, debug: {}, when: hostvars.one.n == 2}
    - {name: worker undefined, debug: {}, when: nothing > 1, ignore_errors: true}
    - {name: worker not boolean, debug: {}, when: words, ignore_errors: true}
    - {name: worker broken, debug: {}, when: n ==, ignore_errors: true}
    - {name: worker warning, debug: {}, when: "{{ n == 9 }}"}
    - {name: worker deprecated, debug: {}, when: play_hosts | length == 9}
    - {name: registered, debug: {msg: "{{ [literal, second, silent, once, looped] }}"}}
"""


def play(sandbox, strategy, playbook, hosts=HOSTS, env=None):
    """Return each host's events in order, and the output at -v."""
    inventory = sandbox.write("hosts.yaml", {"all": {"hosts": hosts}})
    events, tally = sandbox.write("events.jsonl", ""), sandbox.write("tally", "")
    done = sandbox.run(
        *("ansible-playbook", "-v", "-c", "local", "-i", inventory, "-e", f"tally={tally}"),
        sandbox.write("playbook.yaml", playbook),
        env={
            "ANSIBLE_STRATEGY": strategy,
            "ANSIBLE_CALLBACK_PLUGINS": str(lab.ROOT / "tests/harness/callbacks"),
            "RECORD_EVENTS_IN": str(events),
            "RECORD_RESULTS_IN": str(sandbox.write("results.jsonl", "")),
            **(env or {}),
        },
    )
    assert done.returncode == 0, done.stdout + done.stderr
    by_host = {"lookups": tally.read_text()}
    for host, *event in map(json.loads, events.read_text().splitlines()):
        by_host.setdefault(host, []).append(event)
    return by_host, done.stdout + done.stderr


def same_as_linear(sandbox, playbook):
    expected, _ = play(sandbox, "ansible.builtin.linear", playbook)
    events, output = play(sandbox, "tenon.cloud.linear", playbook)
    assert events == expected
    assert all(events[host][-1][0] == "recap" for host in HOSTS)
    return events, output


def test_edge_cases(sandbox):
    sandbox.write("included.yaml", [{"name": "settled inside", "debug": {}, "when": "n == 9"}])
    events, output = same_as_linear(sandbox, EDGE_CASES)

    assert events["lookups"] == "x\n" * len(HOSTS)
    sections = output.replace("RUNNING HANDLER [", "TASK [").split("TASK [")[1:]
    assert len(sections) > 35
    for section in sections:
        said = section.startswith("settled") and not section.startswith("settled no_log")
        assert (IN_CONTROLLER in section) == said, section
    assert "as this is false: n > 1" in output


def condition(rng, registered, depth=2):
    if depth and rng.random() < 0.5:
        left, right = (condition(rng, registered, depth - 1) for _ in range(2))
        return rng.choice([f"({left}) and ({right})", f"({left}) or ({right})", f"not ({left})"])
    return rng.choice(
        [
            *("false", "n == 1", "n > 5", "twice == 4", "only_two is defined", "only_two"),
            *("'a' in words", "words | select('eq', 'b') | list | length > 0", "item is defined"),
            *("ansible_port is defined", "inventory_hostname.startswith('t')", "'no' | bool"),
            *(f"{name} is skipped" for name in registered[-3:]),
        ]
    )


@pytest.mark.trial("strategy")
@pytest.mark.parametrize("seed", range(3))
def test_generated_playbooks(seed, sandbox):
    rng, tasks, registered = random.Random(seed), [], []
    extras = [{"loop": [1, 2]}, {"run_once": True}, {"no_log": True}, {"delegate_to": "two"}]
    for number in range(40):
        action = rng.choice([{"debug": {}}, {"set_fact": {"n": rng.randint(1, 2)}}, {"fail": {}}])
        task = {"name": f"task {number}", **action, "register": f"r{number}", "ignore_errors": True}
        task["when"] = [condition(rng, registered) for _ in range(rng.randint(1, 2))]
        tasks.append(task | rng.choice([*extras, *[{}] * 8]))
        registered.append(task["register"])
    tasks.append({"debug": {"msg": "{{ [" + ", ".join(registered) + "] }}"}})
    variables = {"twice": "{{ n * 2 }}"}

    _, output = same_as_linear(
        sandbox, [{"hosts": "all", "gather_facts": False, "vars": variables, "tasks": tasks}]
    )
    assert output.count(IN_CONTROLLER) > 10


def messages(events, host):
    return [event[2]["msg"] for event in events[host] if event[0] in ("ok", "item ok")]


def test_tasks_get_the_addresses_of_their_own_physical_hosts_alone(sandbox):
    hosts = {
        "box": {"physical_host": "{{ 'rack' ~ 1 }}"},
        "other": {"physical_host": "rack2"},
        "rack1": {"container_address": "{{ of_play | default('wrong') }}", "address": "unused"},
        "rack2": {"ansible_host": "192.0.2.2"},
        "rack3": {"ansible_host": "192.0.2.3"},
        "later": {"physical_host": "rack4"},
        "rack4": {"ansible_host": "{{ unknown }}"},
    }
    show = {"debug": {"msg": "{{ physical_host_addrs }}"}}
    tasks = [show, show | {"delegate_to": "{{ item }}", "loop": ["other", "later"]}]
    playbook = [
        {"hosts": "box", "gather_facts": False, "vars": {"of_play": "192.0.2.1"}, "tasks": tasks}
    ]

    events, output = play(sandbox, "tenon.cloud.linear", playbook, hosts)

    own = {"rack1": "192.0.2.1"}
    assert messages(events, "box")[:2] == [own, own | {"rack2": "192.0.2.2"}]
    assert "rack1 is at 192.0.2.1, by its container_address" in output


def test_delegated_tasks_are_pipelined_unless_the_variable_says_not(sandbox):
    python = {"ansible_python_interpreter": str(lab.LAB / "tools/bin/python")}
    hosts = {"bold": python, "wary": python | {"tenon_delegate_pipelining": False}}
    hosts["unclear"] = python | {"tenon_delegate_pipelining": "{{ item }}"}
    playbook = """
    - hosts: all
      gather_facts: false
      tasks:
        - {shell: "tr '\\\\0' ' ' </proc/$PPID/cmdline", delegate_to: bold, register: python}
        - debug: {msg: "{{ 'AnsiballZ' in python.stdout }}"}
    """
    env = {"ANSIBLE_PIPELINING": "1"}
    events, _ = play(sandbox, "tenon.cloud.linear", yaml.safe_load(playbook), hosts, env)
    assert [messages(events, host)[-1] for host in hosts] == [False, True, True]


def test_on_an_untested_core_it_says_so_and_is_plain_linear(sandbox):
    pretence = "import ansible.release\nansible.release.__version__ = '2.99.0'\n"
    env = {"PYTHONPATH": str(sandbox.write("site/sitecustomize.py", pretence).parent)}
    playbook = [{"hosts": "all", "gather_facts": False, "tasks": [{"debug": {}, "when": False}]}]
    events, output = play(sandbox, "tenon.cloud.linear", playbook, env=env)
    assert "not 2.99.0, so it runs as plain linear" in " ".join(output.split())
    assert IN_CONTROLLER not in output
    assert events["one"][-1][1]["skipped"] == 1
