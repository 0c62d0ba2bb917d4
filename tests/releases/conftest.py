import pytest

from harness import lab
from releases import checkout
from releases.release import recorded


@pytest.fixture(params=recorded(), ids=lambda release: release.version)
def release(request):
    return request.param


@pytest.fixture
def sandbox(sandbox, monkeypatch):
    checkout.use_in(sandbox)
    monkeypatch.setattr(lab, "BIN", checkout.BIN)
    return sandbox
