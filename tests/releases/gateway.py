"""A cloud with fixed addresses, since a kept token's key depends on the address of its Keystone.

It is an HTTP proxy on loopback. It answers a sign-in itself, with a token that does not expire,
and passes that token's requests to the lab's Heat under a real one.
"""

import json
import math
from dataclasses import replace

from harness.keystone import Keystone
from harness.proxy import Answer, Proxy, Request

AUTH_URL = "http://keystone.invalid/v3"
TOKEN = "a-token-that-a-release-kept"
PROJECT = {"id": "0123456789abcdef0123456789abcdef", "name": "shop", "domain": {"id": "default"}}
HEAT_URL = f"http://heat.invalid/v1/{PROJECT['id']}"


class Gateway(Proxy):
    def __init__(self, heat_url: str) -> None:
        super().__init__(heat_url)
        keystone = Keystone()
        self._real_token, self._heat_url = keystone.new_token(), heat_url
        keystone.clean_up()
        self.env = {"http_proxy": self.url.partition("/v1/")[0]}
        self.inject(f"^POST {AUTH_URL}/auth/tokens$", _sign_in, times=math.inf)
        self.inject(f"^GET {HEAT_URL}/", self._to_heat, times=math.inf)
        self.inject("", Answer(400), times=math.inf)

    def calls_to_keystone(self) -> int:
        return sum(request.path.startswith(AUTH_URL) for request in self.requests)

    def _to_heat(self, request: Request) -> Answer:
        if request.headers.get("X-Auth-Token") != TOKEN:
            return Answer(401)
        base = "/v1/" + self._heat_url.partition("/v1/")[2]
        headers = request.headers | {"X-Auth-Token": self._real_token}
        path = request.path.replace(HEAT_URL, base)
        answer = self.forward(replace(request, path=path, headers=headers))
        real = "http://heat.invalid" + base
        answer.headers = {key: text.replace(real, HEAT_URL) for key, text in answer.headers.items()}
        return answer


def _sign_in(_: Request) -> Answer:
    endpoint = {"interface": "public", "region": "One", "region_id": "One", "url": HEAT_URL}
    token = {
        "expires_at": "2200-01-01T00:00:00.000000Z",
        "methods": ["password"],
        "project": PROJECT,
        "catalog": [{"type": "orchestration", "name": "heat", "endpoints": [endpoint]}],
    }
    headers = {"X-Subject-Token": TOKEN, "Content-Type": "application/json"}
    return Answer(201, json.dumps({"token": token}).encode(), headers)
