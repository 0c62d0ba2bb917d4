"""A proxy before each service, and the services' own logs."""

import re
from collections.abc import Callable

from harness import keystone, lab
from harness.proxy import Proxy
from harness.sandbox import Sandbox

_SERVICES = {
    "orchestration": "heat",
    "compute": "nova",
    "network": "neutron",
    "block-storage": "cinder",
    "image": "glance",
}


def proxies_for(sandbox: Sandbox, proxy_to: Callable[[str], Proxy]) -> dict[str, Proxy]:
    """Send the cloud `lab` through a proxy for each service, and return those by its name."""
    cloud, proxies = lab.cloud(), {}
    for kind, name in _SERVICES.items():
        proxies[name] = proxy_to(keystone.endpoint(kind))
        cloud[f"{kind.replace('-', '_')}_endpoint_override"] = proxies[name].url
    sandbox.use_clouds(lab=cloud)
    return proxies


def logged_writes(*names: str) -> list[str]:
    """Return the writes in the services' logs that mention any of some names or ids."""
    logs = "".join((lab.LAB / f"logs/{name}.log").read_text() for name in _SERVICES.values())
    writes = re.findall(r' INFO access .*"((?:POST|PUT|PATCH|DELETE) [^"]*)"', logs)
    return [write for write in writes if any(name in write for name in names)]
