"""Copies a checkout's examples into a release's folder."""

import re
import shutil
from pathlib import Path

_FENCED_YAML = re.compile(r"^```yaml\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_KINDS = {".yaml": r"^ +(- )?tenon\.cloud\.\w+:$", ".sls": r"^  \w+\.(deployed|present|absent):"}


def freeze(checkout: Path, into: Path) -> None:
    shutil.rmtree(into, ignore_errors=True)
    shutil.copytree(checkout / "examples", into / "examples", ignore=shutil.ignore_patterns("*.sh"))
    for folder in ("modules", "manual"):
        (into / folder).mkdir()
    for file in checkout.glob("modules/*/examples.*"):
        shutil.copy(file, into / "modules" / (file.parent.name + file.suffix))
    # The manual's examples leave these templates to the reader.
    (into / "greeting").mkdir()
    for path in ("manual/greeting.yaml", "greeting/template.yaml"):
        shutil.copy(checkout / "examples/greeting.yaml", into / path)
    for page in [*checkout.glob("*.md"), *checkout.glob("*/*.md")]:
        name = "-".join(page.relative_to(checkout).with_suffix("").parts).lower()
        for number, text in enumerate(_FENCED_YAML.findall(page.read_text()), start=1):
            for suffix, sign in _KINDS.items():
                if re.search(sign, text, re.MULTILINE):
                    (into / "manual" / f"{name}-{number}{suffix}").write_text(text)
