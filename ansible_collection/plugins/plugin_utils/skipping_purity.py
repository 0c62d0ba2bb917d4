"""Decides whether a template is pure: it only reads variables, and has no other input or effect.

The lists name what is known to be safe. Whatever they lack is left to a worker, which is slower
and never wrong.
"""

from __future__ import annotations

from jinja2 import Environment, TemplateSyntaxError, nodes

FILTERS = frozenset(
    """abs basename bool count d default dict2items difference dirname first flatten float int
    intersect items items2dict join last length list lower map max min regex_replace regex_search
    reject rejectattr replace select selectattr sort split string sum ternary trim union unique
    upper""".split()  # noqa: SIM905
)
TESTS = frozenset(
    """!= < <= == > >= all any boolean changed contains defined divisibleby eq equalto even failed
    false falsy float ge gt in integer iterable le lt mapping match ne none number odd reachable
    regex search sequence skipped string subset succeeded success superset true truthy undefined
    unreachable version version_compare""".split()  # noqa: SIM905
)
METHODS = frozenset(
    """count endswith find get items keys lower replace split startswith strip upper
    values""".split()  # noqa: SIM905
)

# These filters call the filter or test that their argument at this position names.
_CALLS_BY_NAME = {
    "map": (0, FILTERS - {"map", "select", "reject", "selectattr", "rejectattr"}),
    "select": (0, TESTS),
    "reject": (0, TESTS),
    "selectattr": (1, TESTS),
    "rejectattr": (1, TESTS),
}
_STATEMENTS = (nodes.Output, nodes.If)


def names_read(template: str) -> frozenset[str] | None:
    """Return the variables that a template reads, or None if it may do more than read them."""
    try:
        tree = Environment().parse(template)
    except TemplateSyntaxError:
        return None
    if not all(map(_is_pure, tree.find_all(nodes.Node))):
        return None
    return frozenset(node.name for node in tree.find_all(nodes.Name))


def _is_pure(node: nodes.Node) -> bool:
    if isinstance(node, nodes.Filter):
        return _builtin(node.name) in FILTERS and _calls_nothing_else(node)
    if isinstance(node, nodes.Test):
        return _builtin(node.name) in TESTS
    if isinstance(node, nodes.Call):
        return isinstance(node.node, nodes.Getattr) and node.node.attr in METHODS
    return not isinstance(node, nodes.Stmt) or isinstance(node, _STATEMENTS)


def _calls_nothing_else(node: nodes.Filter) -> bool:
    if _builtin(node.name) not in _CALLS_BY_NAME:
        return True
    position, allowed = _CALLS_BY_NAME[_builtin(node.name)]
    if node.dyn_args or len(node.args) <= position:
        return not node.dyn_args
    name = node.args[position]
    return isinstance(name, nodes.Const) and _builtin(str(name.value)) in allowed


def _builtin(name: str) -> str:
    return name.removeprefix("ansible.builtin.")
