"""Credentials never follow a redirect to another host, which another port stands for here."""

import math
from contextlib import closing
from urllib.parse import urljoin

import pytest

from faults.subjects import NodeGroupTemplate, Secret, Stack
from harness.proxy import Answer, Proxy

PLACES = [
    (Stack, "identity", "^POST"),
    (Stack, "orchestration", "^GET"),
    (Stack, "orchestration", "^POST"),
    (NodeGroupTemplate, "data_processing", "^GET"),
    (NodeGroupTemplate, "data_processing", "^POST"),
    (NodeGroupTemplate, "compute", "^GET"),
    (NodeGroupTemplate, "network", "^GET"),
    (Secret, "kubernetes", "^GET"),
    (Secret, "kubernetes", "^POST"),
]


def redirect(status, base):
    return lambda request: Answer(status, headers={"Location": urljoin(base, request.path)})


@pytest.mark.parametrize(("subject", "service", "pattern"), PLACES, indirect=["subject"])
def test_another_listener_sees_nothing(subject, service, pattern, cli):
    proxy, status = subject.proxies[service], None
    # It has the certificate that Tenon trusts, so only Tenon's own refusal keeps a request away.
    with closing(Proxy(proxy.url, getattr(subject, "certificate", None))) as elsewhere:
        elsewhere.inject("", Answer(404), times=math.inf)
        proxy.inject(pattern, lambda request: redirect(status, elsewhere.url)(request), math.inf)
        for status in (301, 302, 303, 307, 308):
            result = cli.run(subject.module, subject.args(0))
            assert elsewhere.requests == [], status
            assert result.failed and not result.changed
            assert "does not follow" in result.message or "is not Heat's" in result.message
    assert subject.observe() == []


@pytest.mark.parametrize(("subject", "service"), [(Secret, "kubernetes")], indirect=["subject"])
def test_a_redirect_within_the_host_is_followed_with_the_credentials(subject, service, cli):
    proxy = subject.proxies[service]
    proxy.inject("^POST", redirect(307, proxy.url))
    assert cli.run(subject.module, subject.args(0)).outcome == "changed"
    assert subject.observe() == subject.expected(0)
    first, second = [request for request in proxy.requests if request.method == "POST"]
    assert first.headers["Authorization"] == second.headers["Authorization"]
