"""Stand-ins for an OpenID Connect provider, and for the web server that checks its tokens."""

import base64
import functools
import json
import secrets
import time
from dataclasses import replace
from typing import Any
from urllib.parse import parse_qsl, unquote_plus

from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import padding
from cryptography.hazmat.primitives.serialization import load_pem_private_key

from harness import lab
from harness.proxy import Answer, Proxy, Request
from harness.tls import Certificate

Json = dict[str, Any]

DISCOVERY = "/.well-known/openid-configuration"
_ISSUER = lab.LAB / "state" / "issuer"


class Provider(Proxy):
    """Issues tokens that the lab's API server accepts, if they are for the client `kubernetes`."""

    def __init__(self, own: Certificate | None = None) -> None:
        lab.start("issuer")
        super().__init__("http://127.0.0.1", own)
        self.issuer: str = json.loads((_ISSUER / DISCOVERY[1:]).read_text())["issuer"]
        self.passwords: dict[str, str] = {}
        self.client_secrets: dict[str, str] = {}  # A public client's is empty.
        self.rotates = True  # Whether a refresh token works only once.
        self.takes_basic_authentication = True
        self.lifetime = 300
        self.claims: dict[str, Json] = {}  # By token.
        self.refresh_tokens: dict[str, str] = {}  # Each one's user.
        self.issued: list[str] = []

    @property
    def grants(self) -> list[dict[str, str]]:
        """Return the form of each request for tokens so far."""
        return [dict(parse_qsl(r.body.decode())) for r in self.requests if r.method == "POST"]

    def token(self, user: str, client: str, lifetime: int | None = None) -> str:
        expiry = int(time.time()) + (self.lifetime if lifetime is None else lifetime)
        claims = {"iss": self.issuer, "sub": user, "aud": client, "exp": expiry}
        parts = ({"alg": "RS256"}, claims | {"jti": secrets.token_hex(8)})
        signed = b".".join(_encoded(json.dumps(part).encode()) for part in parts)
        signature = _key().sign(signed, padding.PKCS1v15(), hashes.SHA256())
        token = (signed + b"." + _encoded(signature)).decode()
        self.claims[token] = claims
        self.issued.append(token)
        return token

    def refresh_token(self, user: str) -> str:
        token = secrets.token_urlsafe()
        self.refresh_tokens[token] = user
        self.issued.append(token)
        return token

    def forward(self, request: Request) -> Answer:
        if (request.method, request.path) == ("GET", DISCOVERY):
            return _answer(200, issuer=self.issuer, token_endpoint=f"{self.url}/token")
        if (request.method, request.path) != ("POST", "/token"):
            return Answer(404)
        form = dict(parse_qsl(request.body.decode()))
        if not (client := self._client(request, form)):
            return _answer(401, error="invalid_client")
        if not (user := self._user(client, form)):
            return _answer(400, error="invalid_grant", error_description="Not accepted")
        tokens = {kind: self.token(user, client) for kind in ("access_token", "id_token")}
        if self.rotates:
            tokens["refresh_token"] = self.refresh_token(user)
        return _answer(200, token_type="Bearer", **tokens)

    def _client(self, request: Request, form: dict[str, str]) -> str | None:
        client, secret = form.get("client_id", ""), form.get("client_secret", "")
        if self.takes_basic_authentication and (basic := request.headers.get("Authorization")):
            client, _, secret = base64.b64decode(basic.split()[1]).decode().partition(":")
        # OAuth asks for the secret to be URL-encoded there. kubectl does so, and keystoneauth not.
        return client if self.client_secrets.get(client) in (secret, unquote_plus(secret)) else None

    def _user(self, client: str, form: dict[str, str]) -> str | None:
        match form["grant_type"]:
            case "password" if self.passwords.get(form["username"]) == form["password"]:
                return form["username"]
            case "client_credentials" if self.client_secrets[client]:
                return client
            case "refresh_token":
                take = self.refresh_tokens.pop if self.rotates else self.refresh_tokens.get
                return take(form["refresh_token"], None)
        return None


class WebServer(Proxy):
    """Does what mod_auth_openidc does before Keystone: checks a token, and passes its claims on."""

    def __init__(self, keystone_url: str, provider: Provider) -> None:
        super().__init__(keystone_url)
        self._provider = provider

    def forward(self, request: Request) -> Answer:
        if "/OS-FEDERATION/" not in request.path:
            return super().forward(request)
        bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
        claims = self._provider.claims.get(bearer)
        if not claims or claims["exp"] < time.time():
            page = b"<html><title>401 Unauthorized</title></html>"
            return Answer(401, page, {"Content-Type": "text/html"})
        headers = {f"OIDC-{name}": str(claim) for name, claim in claims.items()}
        return super().forward(replace(request, headers=request.headers | headers))


@functools.cache
def _key() -> Any:
    return load_pem_private_key((_ISSUER / "issuer.key").read_bytes(), None)


def _encoded(data: bytes) -> bytes:
    return base64.urlsafe_b64encode(data).rstrip(b"=")


def _answer(status: int, **body: str) -> Answer:
    return Answer(status, json.dumps(body).encode(), {"Content-Type": "application/json"})
