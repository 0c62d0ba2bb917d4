"""Ten identical tasks at once: ten successes, and one object left."""

from concurrent.futures import ThreadPoolExecutor

from faults.subjects import Stack


def test_ten_at_once(subject, cli):
    # A subject that can only be updated starts at version 0.
    version = 0 if "create" in subject.operations else 1
    if version == 1:
        assert not cli.run(subject.module, subject.args(0)).failed
    args = subject.args(version)
    with ThreadPoolExecutor(10) as pool:
        results = list(pool.map(lambda _: cli.run(subject.module, args), range(10)))

    assert [result.message for result in results if result.failed] == []
    assert any(result.changed for result in results)
    if isinstance(subject, Stack):
        # Heat may accept more than one. Each further task that wrote says that it withdrew.
        assert sum(result.changed and "warnings" not in result.raw for result in results) <= 1
    assert subject.observe() == subject.expected(version)
    again = cli.run(subject.module, args)
    assert again.outcome == "ok"
    assert again.raw.get("id") in {result.raw.get("id") for result in results}
