"""Ten identical tasks at once: ten successes, and one object left."""

from concurrent.futures import ThreadPoolExecutor


def test_ten_at_once(subject, cli):
    # A subject that can only be updated starts at version 0.
    version = 0 if "create" in subject.operations else 1
    args = subject.args(version)
    with ThreadPoolExecutor(10) as pool:
        results = list(pool.map(lambda _: cli.run(subject.module, args), range(10)))

    assert [result.message for result in results if result.failed] == []
    assert any(result.changed for result in results)
    assert subject.observe() == subject.expected(version)
    assert cli.run(subject.module, args).outcome == "ok"
