"""The subjects as a fixture."""

import pytest

from faults.subjects import SUBJECTS


@pytest.fixture(params=SUBJECTS, ids=lambda kind: kind.__name__)
def subject(request):
    return request.param(request)
