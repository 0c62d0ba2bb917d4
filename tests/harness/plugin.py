"""The fixtures, which pytest.ini loads for every test."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from functools import partial

import pytest

from harness import lab, ports
from harness.ansible import AdHoc, Library, Playbook
from harness.cli import CommandLine
from harness.cloud import Cloud
from harness.deployment import Deployment
from harness.front import Front
from harness.heat import Heat
from harness.kube import Kube, KubeProxy, kubeconfig_for
from harness.proxy import Proxy
from harness.sahara import Sahara
from harness.salt import RELEASES, Salt
from harness.sandbox import Sandbox, short_folder
from harness.stack import Stack

FRONTS: dict[str, Callable[[Sandbox], Front]] = {
    "cli": CommandLine,
    "cli-salt": partial(CommandLine, result_format="salt"),
    "playbook": Playbook,
    "adhoc": AdHoc,
    "library": Library,
    "salt": Salt,
    "salt3006": partial(Salt, release="3006"),
}


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "needs(*services): those that no fixture of the test starts")


@pytest.fixture(autouse=True)
def setup(request: pytest.FixtureRequest) -> Iterator[str]:
    """The plain lab, or the set-up that `on_setups` chose."""
    lab.setup = getattr(request, "param", "")
    try:
        if lab.setup:
            lab.start("heat")
        for mark in request.node.iter_markers("needs"):
            for service in mark.args:
                lab.start(service)
        yield lab.setup
    finally:
        lab.setup = ""


@pytest.fixture
def sandbox(request: pytest.FixtureRequest) -> Iterator[Sandbox]:
    """Its folder is kept if the test fails."""
    folder, earlier_failures = short_folder(), request.session.testsfailed
    print(f"The sandbox is {folder}")
    yield Sandbox(folder)
    if request.session.testsfailed == earlier_failures:
        shutil.rmtree(folder, ignore_errors=True)


@pytest.fixture
def closed_port() -> Iterator[int]:
    """A port that is ours, and on which nothing listens."""
    with ports.refusing() as port:
        yield port


@pytest.fixture(params=list(FRONTS))
def front(request: pytest.FixtureRequest, sandbox: Sandbox) -> Front:
    """Each front in turn. `parametrize("front", NAMES, indirect=True)` chooses some."""
    return FRONTS[request.param](sandbox)


@pytest.fixture
def cli(sandbox: Sandbox) -> CommandLine:
    """The fastest front, for tests of what a module does."""
    return CommandLine(sandbox)


@pytest.fixture
def ansible(sandbox: Sandbox) -> Playbook:
    return Playbook(sandbox)


@pytest.fixture(params=list(RELEASES))
def salt(request: pytest.FixtureRequest, sandbox: Sandbox) -> Salt:
    """Each release of Salt in turn."""
    return Salt(sandbox, request.param)


@pytest.fixture
def heat() -> Iterator[Heat]:
    client = Heat()
    yield client
    client.clean_up()


@pytest.fixture
def cloud() -> Iterator[Cloud]:
    """Nova and the services that it needs."""
    lab.start("nova")
    with closing(Cloud()) as client:
        yield client


@pytest.fixture
def proxy_to() -> Iterator[Callable[[str], Proxy]]:
    """Starts a proxy in front of a URL, until the test ends."""
    with ExitStack() as stack:
        yield lambda upstream: stack.enter_context(closing(Proxy(upstream)))


@pytest.fixture
def stack(cli: CommandLine, heat: Heat) -> Stack:
    return Stack(cli, heat)


@pytest.fixture
def deployment(cli: CommandLine, heat: Heat) -> Deployment:
    return Deployment(cli, heat)


@pytest.fixture
def heat_proxy(sandbox: Sandbox, heat: Heat, proxy_to: Callable[[str], Proxy]) -> Proxy:
    """Puts a proxy between the cloud `lab` and its Heat."""
    proxy = proxy_to(heat.url)
    sandbox.use_clouds(lab={**lab.cloud(), "orchestration_endpoint_override": proxy.url})
    return proxy


@pytest.fixture
def sahara() -> Iterator[Sahara]:
    client = Sahara()
    yield client
    client.clean_up()


@pytest.fixture
def kube() -> Iterator[Kube]:
    client = Kube()
    yield client
    client.clean_up()


@pytest.fixture
def kube_proxy(sandbox: Sandbox, kube: Kube) -> Iterator[Proxy]:
    """Puts a proxy between the sandbox's KUBECONFIG and the API server."""
    with closing(KubeProxy(kube)) as proxy:
        sandbox.env["KUBECONFIG"] = str(sandbox.write("kubeconfig", kubeconfig_for(proxy.url)))
        yield proxy


@pytest.fixture
def sahara_proxy(sandbox: Sandbox, sahara: Sahara, proxy_to: Callable[[str], Proxy]) -> Proxy:
    """Puts a proxy between the cloud `lab` and its Sahara."""
    proxy = proxy_to(sahara.url)
    sandbox.use_clouds(lab={**lab.cloud(), "data_processing_endpoint_override": proxy.url})
    return proxy
