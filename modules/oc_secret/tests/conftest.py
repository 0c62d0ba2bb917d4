import pytest


class Secret:
    """Runs oc_secret on the secret `it` in the test's namespace."""

    def __init__(self, cli, kube):
        self.cli = cli
        self.kube = kube

    def run(self, check=False, **args):
        identity = {"name": "it", "namespace": self.kube.namespace}
        return self.cli.run("oc_secret", {**identity, **args}, check)

    def changes(self, **args):
        """Run a task that must foresee a change, make it, and then have nothing left to do."""
        before = self.stored
        assert self.run(check=True, **args).outcome == "changed"
        assert self.stored == before
        result = self.run(**args)
        assert result.outcome == "changed"
        assert self.stored != before
        self.stays(**args)
        return result

    def stays(self, **args):
        before = self.stored
        for check in (True, False):
            assert self.run(check=check, **args).outcome == "ok"
        assert self.stored == before

    def refuses(self, words, **args):
        """Run a task that must fail before any write, in check mode too."""
        before = self.stored, self.kube.names("secrets")
        for check in (True, False):
            result = self.run(check=check, **args)
            assert result.failed and not result.changed, result
            assert words in result.message
        assert (self.stored, self.kube.names("secrets")) == before
        return result

    @property
    def stored(self):
        return self.kube.get("secrets", "it")

    @property
    def data(self):
        return self.kube.data("it")


@pytest.fixture
def secret(cli, kube):
    return Secret(cli, kube)
