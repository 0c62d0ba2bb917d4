"""`tenon lint` against the client's validate, and on ten times the input."""

from fronts import Script
from measure import Case, interleave
from report import Goal, Section, faster
from workspace import ROOT, start_nova, write

_SITE = ROOT / "modules/heat_stack/tests/lint/site"
_SERVER = """
  server@:
    type: OS::Nova::Server
    properties:
      image: {get_param: image}
      flavor: m1.tiny
      networks: [{port: {get_resource: port@}}]
  port@: {type: OS::Neutron::Port, properties: {network: private}}
"""
_SIZES = (1000, 10000)


def lint(runs: int) -> Section:
    start_nova()
    tenon = Script(succeeded=r'^\{"errors": 0, "warnings": 0', changed=r"(?!)")
    client = Script(succeeded=r"^Description: ", changed=r"(?!)")
    files = f"{_SITE}/stack.yaml -e {_SITE}/environment.yaml"
    command = f"{ROOT}/bin/tenon lint --format json"
    cases = [
        Case("tenon lint", tenon, f"{command} {files}", 20),
        Case(
            "template validate", client, f"openstack orchestration template validate -t {files}", 1
        ),
        *(Case(f"{size} resources", tenon, f"{command} {_servers(size)}", 2) for size in _SIZES),
    ]
    found = interleave(cases, runs)
    small, large = (found[f"{size} resources"].median() for size in _SIZES)
    goals = [
        faster("Lint, against validate", found["tenon lint"], found["template validate"], 50),
        Goal("Lint's time for ten times the resources", large / small, "x", "at most", 15),
    ]
    return Section("Lint", found, goals)


def _servers(size: int) -> str:
    head = "heat_template_version: 2018-08-31\nparameters: {image: {type: string}}\nresources:"
    servers = "".join(_SERVER.replace("@", str(n)) for n in range(size // 2))
    return str(write(f"files/lint-{size}.yaml", head + servers))
