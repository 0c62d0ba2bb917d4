"""Mixes of clouds.yaml, variables and a task's options, and the manual's differences from the SDK.

Each difference edits a mix into the one for which openstacksdk does what the manual says of Tenon.
"""

import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Settings = dict[str, str]

USER, USER_DOMAIN = ("username", "user_id"), ("user_domain_name", "user_domain_id")
PROJECT, DOMAIN = ("project_name", "project_id"), ("project_domain_name", "project_domain_id")
REGION, OVERRIDE = ("region_name",), ("orchestration_endpoint_override",)
INTERFACE, PASSWORD = ("interface",), ("password",)
ENDPOINT = (REGION, INTERFACE, OVERRIDE)
# Each holds the keys that give one setting in different ways.
SETTINGS = (("auth_url",), USER, USER_DOMAIN, PASSWORD, PROJECT, DOMAIN, *ENDPOINT)

# These are left out more often, so that many a mix has to find its project elsewhere.
_RARER = {PROJECT: 0.6, OVERRIDE: 0.15}


@dataclass
class Mix:
    cloud: Settings  # The entry `a` of clouds.yaml.
    variables: Settings
    task: Settings
    named_by: str  # "task", "OS_CLOUD", or "" if nothing names the entry.
    is_only_cloud: bool

    @property
    def source(self) -> str:
        """Return the first row of the manual's table of sources that applies."""
        rows = {
            "task": self.named_by == "task",
            "auth": "auth_url" in self.task,
            "OS_CLOUD": self.named_by == "OS_CLOUD",
            "variables": "auth_url" in self.variables,
            "only cloud": self.is_only_cloud,
        }
        return next((source for source, applies in rows.items() if applies), "")

    @property
    def own(self) -> Settings:
        """Return what the chosen source and the task say, without the variables."""
        return {"auth": {}, "variables": self.variables}.get(self.source, self.cloud) | self.task

    def entry(self) -> dict[str, Any]:
        return nested(self.cloud)

    def environment(self) -> Settings:
        named = {"cloud": "a"} if self.named_by == "OS_CLOUD" else {}
        return {f"OS_{key.upper()}": text for key, text in (self.variables | named).items()}

    def options(self) -> dict[str, Any]:
        return nested(self.task) | ({"cloud": "a"} if self.named_by == "task" else {})


def nested(settings: Settings) -> dict[str, Any]:
    top = {key: text for key, text in settings.items() if (key,) in ENDPOINT}
    auth = {key: text for key, text in settings.items() if key not in top}
    return top | ({"auth": auth} if auth else {})


def generate(seed: int, values: dict[str, list[str]]) -> Mix:
    """Make a mix. `values` has each key's choices, of which the first is the likeliest."""
    rng = random.Random(seed)

    def layer(share: float) -> Settings:
        found = {}
        for keys in SETTINGS:
            if rng.random() < share * _RARER.get(keys, 1):
                key = keys[-1] if rng.random() < 0.25 else keys[0]
                found[key] = values[key][0] if rng.random() < 0.4 else rng.choice(values[key])
        return found

    cloud, variables = layer(rng.choice([0.75, 1])), layer(rng.choice([0, 0.4, 0.75, 1]))
    task = layer(rng.choice([0, 0.2, 0.2, 0.8]))
    _drop(task, OVERRIDE)  # No option gives it.
    return Mix(cloud, variables, task, rng.choice(["task", "OS_CLOUD", ""]), rng.random() < 0.7)


def _part(settings: Settings, *kinds: tuple[str, ...]) -> Settings:
    return {key: text for key, text in settings.items() if any(key in keys for keys in kinds)}


def _drop(settings: Settings, *kinds: tuple[str, ...]) -> None:
    for key in _part(settings, *kinds):
        del settings[key]


def _higher_source_wins(mix: Mix) -> None:
    given = [keys for keys in (USER, USER_DOMAIN, PROJECT, DOMAIN, REGION) if _part(mix.task, keys)]
    _drop(mix.cloud, *given)
    _drop(mix.variables, *given)


def _agree(own: Settings, other: Settings) -> bool:
    """Tell whether nothing shows two descriptions to be of different Keystones or users."""

    def differ(*keys: str) -> bool:
        return any(own[key] != other[key] for key in keys if key in own and key in other)

    users = [_part(settings, USER) for settings in (own, other)]
    if differ("auth_url") or (all(users) and users[0] != users[1]):
        return False
    return not ("username" in own and "username" in other and differ(*USER_DOMAIN))


def _laid_over(base: Settings, over: Settings) -> Settings:
    replaced = _part(base, *(keys for keys in SETTINGS if _part(over, keys)))
    return {key: text for key, text in base.items() if key not in replaced} | over


def _own_and_owner(mix: Mix) -> tuple[Settings, Settings]:
    owner = _laid_over(mix.cloud if mix.named_by == "OS_CLOUD" else {}, mix.variables)
    return _laid_over({} if mix.source == "auth" else mix.cloud, mix.task), owner


def _variables_agree(mix: Mix) -> bool:
    return _agree(*_own_and_owner(mix))


def _password_of_unclear_owner(mix: Mix) -> Settings:
    own, owner = _own_and_owner(mix)
    is_unclear = _part(own, USER).keys() ^ _part(owner, USER).keys() == set(USER)
    is_lent = is_unclear and "password" not in own and _agree(_part(own, ("auth_url",)), owner)
    return _part(mix.variables, PASSWORD) if is_lent else {}


def _lent_to_any_cloud(own: Settings, variables: Settings) -> Settings:
    kinds = [(PASSWORD, USER_DOMAIN), (USER, USER_DOMAIN), (PROJECT, DOMAIN)]
    wanted = [keys for kind in kinds if not _part(own, kind[0]) for keys in kind]
    return _part(variables, *(keys for keys in wanted if not _part(own, keys)))


def _auth_stands_alone(mix: Mix) -> None:
    if mix.source != "auth":
        return
    if _variables_agree(mix):
        mix.task |= _lent_to_any_cloud(mix.task, _without_lone_domain(mix.variables))
        is_the_shells = mix.named_by or (mix.is_only_cloud and "auth_url" not in mix.variables)
        if is_the_shells and not _part(mix.task, PROJECT) and _agree(mix.task, mix.cloud):
            domains = (_part(source, DOMAIN) for source in (mix.task, mix.cloud, mix.variables))
            mix.task |= _part(mix.cloud, PROJECT) | next(filter(None, domains), {})
    else:
        mix.task |= _password_of_unclear_owner(mix)
    mix.cloud, mix.variables, mix.named_by = {}, {}, ""


def _without_lone_domain(variables: Settings) -> Settings:
    kept = dict(variables)
    if not _part(kept, PROJECT):
        _drop(kept, DOMAIN)
    return kept


def _anothers_variables(mix: Mix) -> None:
    if mix.source not in ("variables", "") and not _variables_agree(mix):
        mix.cloud |= _password_of_unclear_owner(mix)
        mix.variables = _part(mix.variables, REGION) if mix.source == "OS_CLOUD" else {}


def _anothers_domain(mix: Mix) -> None:
    own, theirs = _part(_laid_over(mix.cloud, mix.task), PROJECT), _part(mix.variables, PROJECT)
    if own and theirs and own != theirs and mix.source != "variables":
        _drop(mix.variables, DOMAIN)


def _variables_fill(mix: Mix) -> None:
    if mix.source == "OS_CLOUD":
        if _part(mix.task, REGION, INTERFACE):
            _drop(mix.variables, OVERRIDE)
        lacking = [keys for keys in SETTINGS if not _part(mix.own, keys)]
        mix.cloud |= _part(mix.variables, *lacking, REGION)
    elif mix.source in ("task", "only cloud"):
        mix.cloud |= _lent_to_any_cloud(mix.own, mix.variables)
        mix.named_by = "task"


def _default_domain(mix: Mix) -> None:
    settings = mix.variables | mix.task if mix.source in ("auth", "variables") else mix.own
    for names, domain in ((USER, USER_DOMAIN), (PROJECT, DOMAIN)):
        if names[0] in settings and not _part(settings, domain):
            mix.task[domain[1]] = "default"


# By the first cell of their rows in docs/signing-in.md. They apply in this order.
DIFFERENCES: dict[str, Callable[[Mix], None]] = {
    "`auth` with an `auth_url`": _auth_stands_alone,
    "Another Keystone or user": _anothers_variables,
    "Another's domain": _anothers_domain,
    "A cloud and variables": _variables_fill,
    "The task's options": _higher_source_wins,
    "No domain": _default_domain,
}
