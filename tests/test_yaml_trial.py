"""Generated YAML: Tenon reads the value that Heat's loader reads, or both refuse the text.

The only exceptions are the kinds that docs/files.md states. `-rP` prints how often each occurred.
"""

from collections import Counter

import pytest

from harness.documents.generator import Generator
from harness.documents.readers import ask_heat, ask_tenon, build_reader
from harness.documents.verdicts import BOTH_REFUSE, SAME, UNEXPLAINED, verdict

SEEDS, TEXTS_OF_EACH_SORT = 50, 1000
FAULTS = {
    "off_is_text": ("yaml_scalar.go", '"off", ', ""),
    "base_61": ("yaml_scalar.go", "big.NewInt(60)", "big.NewInt(61)"),
    "merges_win": ("yaml_parse.go", "append(merged, own...)", "append(own, merged...)"),
    "no_version_3": (
        "yaml_tree.go",
        "if olderErr != nil {",
        "if olderErr = err; olderErr != nil {",
    ),
    "misreadings_pass": ("yaml_tree.go", "err = misreading(trees, text)", "err = nil"),
    "any_tag_passes": ("yaml_scalar.go", "return nil, unknownTag(node)", "return node.Value, nil"),
}


def judge(reader, seed, folder):
    """Return each text with its verdict, and both answers."""
    generator = Generator(seed)
    sorts = (generator.document, generator.mutated)
    texts = [write() for write in sorts for _ in range(TEXTS_OF_EACH_SORT)]
    cases = zip(texts, ask_heat(texts, folder), ask_tenon(reader, texts, folder), strict=True)
    return [(verdict(*case), *case) for case in cases]


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return build_reader(tmp_path_factory.mktemp("reader"))


@pytest.mark.trial("yaml", share=2)
@pytest.mark.parametrize("seed", range(SEEDS))
def test_tenon_reads_what_heat_reads(reader, seed, tmp_path):
    cases = judge(reader, seed, tmp_path)
    tally = Counter(case[0] for case in cases)
    print(*(f"{count:5} {kind}" for kind, count in sorted(tally.items())), sep="\n")

    assert [case[1:] for case in cases if case[0] == UNEXPLAINED] == []
    assert tally[SAME] > 0.55 * len(cases) and tally[BOTH_REFUSE] > 0.2 * len(cases)


@pytest.mark.trial("yaml")
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(fault, tmp_path):
    cases = judge(build_reader(tmp_path, FAULTS[fault]), 0, tmp_path)
    assert UNEXPLAINED in {case[0] for case in cases}
