"""The linter refuses code that goes against the layers of docs/architecture.md."""

import json
import shutil
import subprocess
from pathlib import Path

from harness.lab import ROOT

# A file, and the package that it imports.
REFUSED_IMPORTS = [
    ("shared/base/mask/x.go", "shared/engine"),
    ("shared/base/mask/x.go", "shared/openstack/auth"),
    ("shared/engine/x.go", "shared/openstack/auth"),
    ("shared/engine/x.go", "shared/front/salt"),
    ("shared/openstack/auth/x.go", "shared/engine"),
    ("shared/openstack/heat/heatapi/x.go", "shared/engine"),
    ("shared/openstack/heat/heatapi/x.go", "shared/openstack/heat/stack"),
    ("shared/kubernetes/kubeapi/x.go", "shared/engine"),
    ("shared/kubernetes/dataobject/x.go", "shared/openstack/auth"),
    ("shared/openstack/heat/stack/x.go", "shared/kubernetes/kubeapi"),
    ("shared/openstack/heat/stack/x.go", "shared/front/salt"),
    ("shared/openstack/heat/stack/x.go", "modules/heat_stack"),
    ("shared/front/cli/x.go", "shared/openstack/auth"),
    ("modules/heat_stack/x.go", "modules/oc_secret"),
    ("modules/heat_stack/x.go", "shared/front/salt"),
    ("modules/heat_stack/x.go", "shared/openstack/heat/heattest"),
]
ALLOWED_IMPORTS = [
    ("shared/engine/x.go", "shared/base/mask"),
    ("shared/openstack/heat/stack/x.go", "shared/engine"),
    ("modules/heat_stack/x.go", "shared/front/module"),
    ("modules/heat_stack/salt.go", "shared/front/salt"),
    ("shared/kubernetes/kubetest/x.go", "shared/base/value/valuetest"),
    ("modules/tenon/list/x.go", "modules/heat_stack"),
]
# A file, the package that it imports, and what it uses of that.
REFUSED_USES = [
    ("shared/openstack/auth/x.go", "context", "context.Background"),
    ("modules/heat_stack/x.go", "context", "context.TODO"),
    ("shared/engine/x.go", "fmt", "fmt.Println"),
    ("modules/heat_stack/x.go", "os", "os.Stderr"),
    ("modules/heat_stack/x.go", "log", "log.Printf"),
    ("modules/heat_stack/x.go", "net/http", "http.DefaultTransport"),
    ("modules/heat_stack/x.go", "tenon/shared/base/transport", "transport.AllowWrites"),
]
ALLOWED_USES = [
    ("shared/front/cli/x.go", "context", "context.Background"),
    ("shared/front/cli/x.go", "os", "os.Stdout"),
    ("shared/engine/x.go", "tenon/shared/base/transport", "transport.AllowWrites"),
]
CASES = REFUSED_IMPORTS + ALLOWED_IMPORTS + REFUSED_USES + ALLOWED_USES


def write(path, code):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"package {path.parent.name}\n\n{code}\n")


def plant(module, number, case):
    """Write a case in a subfolder of its own, so that no two cases make an import cycle."""
    file = Path(case[0])
    path = file.parent / f"case{number}" / file.name
    if len(case) == 2:
        write(module / case[1] / "empty.go", "")
        write(module / path, f'import _ "tenon/{case[1]}"')
    else:
        write(module / path, f'import "{case[1]}"\n\nvar _ = {case[2]}')
    return str(path)


def test_the_linter_keeps_the_layers(tmp_path):
    module = tmp_path / "modules" / "shared" / "base"  # The rules must ignore where a checkout is.
    write(module / "shared/base/transport/gate.go", "func AllowWrites() {}")
    (module / "go.mod").write_text("module tenon\n\ngo 1.26\n")
    shutil.copy(ROOT / ".golangci.yml", module)
    planted = {plant(module, number, case): case for number, case in enumerate(CASES)}

    linter = subprocess.check_output(["make", "--silent", "go-linter"], cwd=ROOT, text=True).strip()
    flags = [
        "--enable-only=depguard,forbidigo",
        "--output.json.path=found.json",
        "--issues-exit-code=0",
    ]
    subprocess.check_call([linter, "run", "--allow-parallel-runners", *flags], cwd=module)
    found = json.loads((module / "found.json").read_text())["Issues"]
    refused = {planted[issue["Pos"]["Filename"]] for issue in found}
    assert refused == {*REFUSED_IMPORTS, *REFUSED_USES}
