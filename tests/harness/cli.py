"""The `tenon` command as a front."""

import json

from harness import lab
from harness.front import Arguments, Result
from harness.sandbox import Sandbox


class CommandLine:
    def __init__(self, sandbox: Sandbox, result_format: str = "ansible") -> None:
        self.sandbox = sandbox
        self.result_format = result_format

    def run(self, module: str, args: Arguments, check: bool = False) -> Result:
        flags = ["--diff", "--format", self.result_format, *(["--check"] if check else [])]
        done = self.sandbox.run(lab.BIN / "tenon", module, *flags, "-", stdin=json.dumps(args))
        read = Result.from_salt if self.result_format == "salt" else Result.from_ansible
        result = read(json.loads(done.stdout), done.stdout + done.stderr)
        assert done.returncode == int(result.failed), result.output
        return result
