"""What the services hold, read without Tenon.

Objects and their data are lists, since a comparison allows new keys in a mapping.
"""

import base64
from typing import Any

from harness.kube import Kube
from releases.project import Project

Json = dict[str, Any]

_STACK = "stack_name id stack_status tags parameters timeout_mins disable_rollback updated_time"


def heat(project: Project) -> list[Json]:
    def get(path: str) -> Any:
        return project.get("orchestration", path)

    found = []
    for listed in _by("stack_name", get("/stacks")["stacks"]):
        stack = get(f"/stacks/{listed['stack_name']}/{listed['id']}")["stack"]
        outputs = {output["output_key"]: output["output_value"] for output in stack["outputs"]}
        found.append({key: stack[key] for key in _STACK.split()} | {"outputs": outputs})
    # A stack's own configs are left out, since Heat gives them random names.
    for listed in _by("name", get("/software_configs")["software_configs"]):
        config = get(f"/software_configs/{listed['id']}")["software_config"]
        if "tenon_format" in (config["options"] or {}):
            found.append(config)
    for sent in _by("server_id", get("/software_deployments")["software_deployments"]):
        config = get(f"/software_configs/{sent['config_id']}")["software_config"]
        found.append(
            {key: sent[key] for key in ("server_id", "action", "status")}
            | {key: config[key] for key in ("group", "config")}
        )
    return found


def sahara(project: Project) -> list[Json]:
    found = []
    for kind in ("node-group-templates", "cluster-templates"):
        [templates] = project.get("data-processing", f"/{kind}").values()
        for template in _by("name", templates):
            if template["tenant_id"] == project.id:
                groups = [_filled(group) for group in _by("name", template.get("node_groups", []))]
                found.append(_filled(template | {"node_groups": groups}))
    return found


def kubernetes(kube: Kube, prefix: str) -> list[Json]:
    found = []
    for resource in ("secrets", "configmaps", "serviceaccounts"):
        for name, item in sorted(kube.all(resource).items()):
            if name.startswith(prefix):
                metadata, data = item.pop("metadata"), item.pop("data", {})
                if resource == "secrets":
                    data = {key: _text(encoded) for key, encoded in data.items()}
                kept = ("name", "uid", "resourceVersion", "labels", "annotations")
                item |= {key: metadata[key] for key in kept if key in metadata}
                links = {key: item.get(key, []) for key in ("secrets", "imagePullSecrets")}
                item |= links if resource == "serviceaccounts" else {"data": sorted(data.items())}
                found.append({"resource": resource, **item})
    return found


def _text(encoded: str) -> str:
    return base64.b64decode(encoded).decode(errors="backslashreplace")


def _by(key: str, objects: list[Json]) -> list[Json]:
    return sorted(objects, key=lambda found: found[key])


def _filled(fields: Json) -> Json:
    """Set the names of the many null fields apart, to keep the recording short."""
    null = " ".join(sorted(key for key, value in fields.items() if value is None))
    return {key: value for key, value in fields.items() if value is not None} | {"null": null}
