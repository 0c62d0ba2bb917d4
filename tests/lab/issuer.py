"""A stand-in for the public half of an OpenID Connect provider, which the API server trusts.

It serves only a discovery document and a public key. A test signs tokens with the private one.
"""

import base64
import json
import subprocess

from certificates import OPENSSL, self_sign
from daemon import Daemon
from environments import PROGRAMS
from layout import HOST, STATE, read
from service import Service

CERTIFICATE = STATE / "issuer" / "issuer.crt"
_DISCOVERY = ".well-known/openid-configuration"
DAEMON = Daemon("issuer", certificate=CERTIFICATE, ready_path=f"/{_DISCOVERY}")


def start() -> None:
    self_sign(CERTIFICATE, "/CN=issuer", f"subjectAltName=IP:{HOST}")
    discovery = {"issuer": DAEMON.url, "jwks_uri": f"{DAEMON.url}/keys"}
    flags = ["-quiet", "-WWW", "-accept", f"{HOST}:{DAEMON.port}"]
    DAEMON.start(
        command=[OPENSSL, "s_server", *flags, "-cert", "issuer.crt", "-key", "issuer.key"],
        files={_DISCOVERY: json.dumps(discovery), "keys": json.dumps({"keys": [_public_key()]})},
        version=PROGRAMS.pins + read(CERTIFICATE),
    )


def _public_key() -> dict[str, str]:
    shown = subprocess.check_output([OPENSSL, "x509", "-in", CERTIFICATE, "-noout", "-modulus"])
    modulus = bytes.fromhex(shown.decode().partition("=")[2])
    return {"kty": "RSA", "e": "AQAB", "n": base64.urlsafe_b64encode(modulus).decode().rstrip("=")}


SERVICE = Service(DAEMON, start, software=(PROGRAMS,))
