"""What an update really did, by Heat's ids and events and by the services' own state.

before = Snapshot(stack)
stack.run(...)
done = before.changes_to(Snapshot(stack))
assert done.actions == {"pool/0/server": "replace"}
"""

import time
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass

from harness.cloud import Cloud
from harness.heat import Json
from harness.sandbox import HANG_SECONDS
from harness.stack import Stack

LOSSES = {"replace", "delete"}

_COLLECTIONS = {
    "AWS::EC2::Instance": "servers",
    "AWS::EC2::VPC": "networks",
    "OS::Cinder::Volume": "volumes",
    "OS::Neutron::FloatingIP": "floatingips",
    "OS::Neutron::Net": "networks",
    "OS::Neutron::Port": "ports",
    "OS::Neutron::Router": "routers",
    "OS::Neutron::SecurityGroup": "security_groups",
    "OS::Neutron::SecurityGroupRule": "security_group_rules",
    "OS::Neutron::Subnet": "subnets",
    "OS::Nova::KeyPair": "keypairs",
    "OS::Nova::Server": "servers",
}
_CONFIGS = ("SoftwareConfig", "StructuredConfig", "CloudConfig", "MultipartMime")
_SCALING_GROUPS = ("::AutoScalingGroup", "::InstanceGroup")
_DOWNTIME = {"rebuild", "resize", "reboot", "stop", "detach_interface", "detach_volume"}


@dataclass
class Changes:
    """Paths are written as a plan writes them, such as `pool/(new 1)` and `sg/(rule ID)`."""

    actions: dict[str, str]  # add, update, retain, replace or delete, for each touched path
    downtime: dict[str, list[str]]  # what interrupted each server
    holders: set[str]  # the nested stacks and groups, whose plain update is left out
    transient: set[str]  # what was added, and was gone again by the end
    unmade: set[str]  # what Heat listed after a failed update, though there was nothing to lose

    @property
    def lost(self) -> list[str]:
        return sorted(path for path, action in self.actions.items() if action in LOSSES)


@dataclass
class Resource:
    type: str  # after the stack's registry
    id: str
    url: str  # below Heat's endpoint
    nests: bool
    status: str
    live: Json | None = None  # the object as its service shows it

    @property
    def deleted(self) -> bool:
        """After a failed update, Heat still lists what it has deleted."""
        return self.status == "DELETE_COMPLETE"

    @property
    def exists(self) -> bool:
        # Some types never have an id.
        made = bool(self.id) or self.status not in ("INIT_COMPLETE", "CREATE_FAILED")
        return made and not self.deleted


class Snapshot:
    """Every resource at any depth, once none is in progress."""

    def __init__(self, stack: Stack) -> None:
        self._heat = stack.heat
        self._registry = stack.heat.environment(stack.name)["resource_registry"]
        self.resources: dict[str, Resource] = {}
        self.prefixes: dict[str, str] = {}  # the start of the paths in each stack, by its id
        self._events: dict[str, tuple[str, Json]] = {}
        deadline = time.monotonic() + HANG_SECONDS
        self._read_stack(stack.name, "")
        while self._is_working():
            if time.monotonic() > deadline:
                raise TimeoutError(f"resources of stack {stack.name} are still working")
            time.sleep(1)
            self.resources, self._events = {}, {}
            self._read_stack(stack.name, "")
        with closing(Cloud()) as cloud:
            for path, resource in self.resources.items():
                resource.live = self._fetch(cloud, resource)
                if resource.live and _COLLECTIONS.get(resource.type) == "servers":
                    resource.live["actions"] = cloud.actions(resource.id)
                    resource.live["ports"] = cloud.ports_of(resource.id)
                if resource.live and resource.type == "OS::Neutron::SecurityGroup":
                    resource.live["inline"] = self._properties(path).get("rules") or []

    def vanished(self) -> list[str]:
        """Return the resources that Heat lists, and that their services no longer have."""
        return [
            path
            for path, resource in self.resources.items()
            if resource.type in _COLLECTIONS and resource.exists and not resource.live
        ]

    def changes_to(self, after: "Snapshot") -> Changes:
        """Call this before the next write, since it asks the services what is left."""
        actions = self._by_heat(after)
        transient = actions.keys() - self.resources.keys() - after.resources.keys()
        downtime = {}
        with closing(Cloud()) as cloud:
            for path, old in self.resources.items():
                if not old.live or old.deleted:
                    continue
                new = after.resources.get(path)
                left = new.live if new and new.id == old.id else self._fetch(cloud, old)
                if left and (not new or new.deleted):
                    actions[path] = "retain"
                elif not left and actions.get(path) not in LOSSES:
                    actions[path] = "delete"  # Heat still lists it.
                if _COLLECTIONS.get(old.type) == "servers":
                    kept = new and new.id == old.id
                    if causes := _downtime(old.live, left) if kept or not left else []:
                        downtime[path] = causes
                    if "rebuild" in causes:
                        actions[path] = "replace"
                    actions |= dict.fromkeys(self._lost_volumes(cloud, path), "delete")
                elif old.type == "OS::Neutron::SecurityGroup" and left:
                    actions |= dict.fromkeys(self._lost_rules(path, left), "delete")

        holders = {p for p, r in (self.resources | after.resources).items() if r.nests}
        touched = [p for p, action in actions.items() if p not in holders or action != "update"]
        names = self.as_planned(after, sorted(touched, key=lambda p: (p in transient, p)))
        return Changes(
            {name: actions[path] for path, name in names.items()},
            downtime,
            holders,
            {names[path] for path in transient},
            {path for path, resource in self.resources.items() if not resource.exists},
        )

    def as_planned(self, after: "Snapshot", paths: Iterable[str]) -> dict[str, str]:
        """Number the new members of scaling groups, which Heat names at random."""
        known = self.resources | after.resources
        names, members = {"": ""}, Counter[str]()

        def name_of(path: str) -> str:
            if path not in names:
                parent, _, name = path.rpartition("/")
                scales = parent in known and known[parent].type.endswith(_SCALING_GROUPS)
                if scales and path not in self.resources:
                    members[parent] += 1
                    name = f"(new {members[parent]})"
                names[path] = f"{name_of(parent)}/{name}".removeprefix("/")
            return names[path]

        return {path: name_of(path) for path in paths}

    def _by_heat(self, after: "Snapshot") -> dict[str, str]:
        old, new = self.resources, after.resources
        events = [found for key, found in after._events.items() if key not in self._events]

        def having(status: str) -> set[str]:
            return {path for path, event in events if event["resource_status"] == status}

        created, deleted = having("CREATE_IN_PROGRESS"), having("DELETE_IN_PROGRESS")
        actions = dict.fromkeys(having("UPDATE_IN_PROGRESS"), "update")
        made = {path for path, resource in old.items() if resource.exists}
        actions |= dict.fromkeys(created - made, "add")
        actions |= {path: "add" for path in new.keys() - made if new[path].exists}
        for path in made:
            if path not in new or new[path].deleted:
                actions[path] = "delete"
            elif new[path].id != old[path].id or path in created | deleted:
                actions[path] = "replace"
        return actions

    def _lost_volumes(self, cloud: Cloud, server: str) -> Iterator[str]:
        """Yield the volumes that went with a server, and were not resources themselves."""
        attached = self.resources[server].live["os-extended-volumes:volumes_attached"]
        for number, volume in enumerate(attached, 1):
            if not self._owns(volume["id"]) and not _present(cloud.get("volumes", volume["id"])):
                yield f"{server}/(volume {number})"

    def _lost_rules(self, group: str, left: Json) -> Iterator[str]:
        """Yield the rules that a group lost, of those that were made outside the stack."""
        live = self.resources[group].live
        # Neutron gives each new group rules that let everything out.
        expected = [*live["inline"], {"direction": "egress"}, *left["security_group_rules"]]
        for rule in live["security_group_rules"]:
            if not self._owns(rule["id"]) and _traffic(rule) not in map(_traffic, expected):
                yield f"{group}/(rule {rule['id']})"

    def _owns(self, object_id: str) -> bool:
        return any(resource.id == object_id for resource in self.resources.values())

    def _read_stack(self, name: str, prefix: str) -> None:
        shown = self._heat.show(name, resolve_outputs=False)
        if not shown:
            return
        url = f"/stacks/{shown['stack_name']}/{shown['id']}"
        self.prefixes[shown["id"]] = prefix
        remote, empty = {}, set()
        # Heat lists a nested stack's resources after their holder.
        for listed in self._heat.request("GET", f"{url}/resources?nested_depth=9")["resources"]:
            path = self.prefixes[_linked(listed, "stack")[-36:]] + listed["resource_name"]
            kind, physical = self._resolve(listed["resource_type"]), listed["physical_resource_id"]
            if nested := _linked(listed, "nested"):
                self.prefixes[nested[-36:]] = f"{path}/"
                empty.add(nested)
            empty.discard(_linked(listed, "stack"))
            if kind == "OS::Heat::Stack" and physical:
                remote[physical] = f"{path}/"
            nests = bool(nested) or physical in remote
            own_url, status = _linked(listed, "self"), listed["resource_status"]
            self.resources[path] = Resource(kind, physical, own_url, nests, status)
        # The events of a nested stack with no resources are not among its parent's.
        for source in (f"{url}/events?nested_depth=9", *(f"{found}/events" for found in empty)):
            self._read_events(source)
        for stack_id, inner in remote.items():
            self._read_stack(stack_id, inner)

    def _read_events(self, url: str) -> None:
        for event in self._heat.request("GET", url)["events"]:
            stack_id = _linked(event, "stack")[-36:]
            if stack_id in self.prefixes and event["physical_resource_id"] != stack_id:
                self._events[event["id"]] = self.prefixes[stack_id] + event["resource_name"], event

    def _is_working(self) -> bool:
        """A stack fails as soon as one resource does, while others may still be working."""
        if any(found.status.endswith("IN_PROGRESS") for found in self.resources.values()):
            return True
        # Only events show the deletion of a resource that has been replaced.
        seen = Counter(event["resource_status"] for _, event in self._events.values())
        return seen["DELETE_IN_PROGRESS"] > seen["DELETE_COMPLETE"] + seen["DELETE_FAILED"]

    def _resolve(self, kind: str) -> str:
        mapped = self._registry.get(kind, kind)
        return kind if mapped == kind else self._resolve(mapped)

    def _fetch(self, cloud: Cloud, resource: Resource) -> Json | None:
        if resource.id and resource.type in _COLLECTIONS:
            return _present(cloud.get(_COLLECTIONS[resource.type], resource.id))
        if resource.id and resource.type.endswith(_CONFIGS):
            try:
                return self._heat.request("GET", f"/software_configs/{resource.id}")
            except FileNotFoundError:
                pass
        return None

    def _properties(self, path: str) -> Json:
        """Return the properties that a resource had at its last completed create or update."""
        completed = [
            event
            for found, event in self._events.values()
            if found == path and event["resource_status"] in ("CREATE_COMPLETE", "UPDATE_COMPLETE")
        ]
        if not completed:
            return {}
        last = max(reversed(completed), key=lambda event: event["event_time"])
        return self._heat.request("GET", _linked(last, "self"))["event"]["resource_properties"]


def _linked(record: Json, relation: str) -> str:
    """Return a link's path below Heat's endpoint, or "" if the record has no such link."""
    links = [link["href"] for link in record["links"] if link["rel"] == relation]
    return links[0][links[0].index("/stacks/") :] if links else ""


def _present(found: Json | None) -> Json | None:
    return None if found and found.get("status") in ("deleting", "DELETED") else found


def _downtime(old: Json, new: Json | None) -> list[str]:
    if not new:
        return ["delete"]
    causes = {action["action"] for action in new["actions"] if action not in old["actions"]}
    if {port["id"] for port in old["ports"]} - {port["id"] for port in new["ports"]}:
        causes.add("detach_interface")
    return sorted(causes & _DOWNTIME)


def _traffic(rule: Json) -> tuple[str, ...]:
    keys = ("protocol", "port_range_min", "port_range_max", "remote_ip_prefix")
    values = (str(rule.get(key) or "").replace("0.0.0.0/0", "") for key in keys)
    return rule.get("direction") or "ingress", *values
