"""Draws the kept results as pairs of bars."""

from html import escape

import cluster
import environments
import plans
import report
import sections
import strategy
from workspace import ROOT

CHART = ROOT / "docs/performance.svg"

# The title, the section, the peer's case and Tenon's.
_PAIRS = (
    ("Unchanged stack", "stack", sections.PEER_STACK, sections.STACK),
    ("The same, against check mode", "stack", sections.PEER_CHECK, sections.STACK),
    ("30 real resources, unchanged", "realistic", plans.PEER_REALISTIC, plans.REALISTIC),
    ("20 unchanged stacks", "environments", environments.PEER_UNCHANGED, environments.UNCHANGED),
    ("Unchanged secret", "secret", sections.PEER_SECRET, sections.SECRET),
    ("50 unchanged secrets", "cluster", cluster.PEERS, cluster.OURS),
    ("Creating a small stack", "create", sections.PEER_STACK, sections.STACK),
    ("Unchanged secret over ssh, against a ping", "ssh", sections.PING, sections.SECRET),
    (
        f"A play on {strategy.HOSTS} hosts that skips most tasks",
        "strategy",
        strategy.label(strategy.BUILTIN, "ping", 90),
        strategy.label(strategy.OURS, "ping", 90),
    ),
)
_WIDTH, _BARS_START, _LONGEST_BAR = 880, 370, 410
_LINE, _PAIR = 22, 82
# Middle tones, which show on both light and dark pages.
_TEXT, _PEER, _TENON = "#737d88", "#9aa4af", "#2f81f7"


def draw() -> None:
    results = report.load()
    parts = [_text(0, 16, "Milliseconds per task. Shorter is better; each pair has its own scale.")]
    top = 48
    for title, section, peer, ours in _PAIRS:
        if section not in results:
            continue
        peer_ms, our_ms = (results[section][case].median() for case in (peer, ours))
        scale = _LONGEST_BAR / max(peer_ms, our_ms)
        heading = f"{title}: {peer_ms / our_ms:.1f} times as fast"
        parts.append(_text(0, top, heading, 'font-weight="bold"'))
        parts += _bar(top + _LINE, peer, peer_ms, scale, _PEER)
        parts += _bar(top + 2 * _LINE, ours, our_ms, scale, _TENON)
        top += _PAIR
    body = "\n".join(parts)
    CHART.write_text(
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{top - _LINE}" '
        f'font-family="sans-serif" font-size="14" fill="{_TEXT}">\n'
        f"<title>Time per task: Tenon and its peers</title>\n{body}\n</svg>\n"
    )


def _bar(baseline: int, name: str, ms: float, scale: float, colour: str) -> list[str]:
    length = round(ms * scale)
    size = f'width="{length}" height="16"'
    return [
        _text(_BARS_START - 8, baseline, name, 'text-anchor="end"'),
        f'<rect x="{_BARS_START}" y="{baseline - 13}" {size} fill="{colour}"/>',
        _text(_BARS_START + length + 6, baseline, f"{ms:,.0f} ms"),
    ]


def _text(x: int, y: int, words: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}" {style}>{escape(words)}</text>'
