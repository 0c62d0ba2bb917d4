"""The Kubernetes API server alone, with an administrator and a user who has no rights."""

import base64
from pathlib import Path

import etcd
import issuer
from certificates import self_sign
from daemon import Daemon
from environments import PROGRAMS
from layout import HOST, STATE, read
from service import Service

_SERVER_CERTIFICATE = STATE / "kubernetes" / "server.crt"
DAEMON = Daemon("kubernetes", certificate=_SERVER_CERTIFICATE, ready_path="/readyz")

# Distinctive, so that a test can spot a leak.
_ADMIN_TOKEN = "lab-admin-token-4e7a0c93b5d1"
_LIMITED_TOKEN = "lab-limited-token-8b2f6d15c7e4"
_TOKENS = f"{_ADMIN_TOKEN},admin,admin,system:masters\n{_LIMITED_TOKEN},limited,limited\n"


def start() -> None:
    self_sign(_SERVER_CERTIFICATE, "/CN=lab", f"subjectAltName=IP:{HOST}")
    client = DAEMON.folder / "client.crt"
    self_sign(client, "/O=system:masters/CN=admin-cert", "extendedKeyUsage=clientAuth")
    flags = [
        f"--etcd-servers={etcd.DAEMON.url}",
        f"--bind-address={HOST}",
        f"--advertise-address={HOST}",
        f"--secure-port={DAEMON.port}",
        # The default refuses to advertise a loopback address.
        "--endpoint-reconciler-type=none",
        "--tls-cert-file=server.crt",
        "--tls-private-key-file=server.key",
        "--client-ca-file=client.crt",
        "--token-auth-file=tokens.csv",
        f"--oidc-issuer-url={issuer.DAEMON.url}",
        f"--oidc-ca-file={issuer.CERTIFICATE}",
        "--oidc-client-id=kubernetes",
        "--oidc-username-prefix=oidc:",
        "--authorization-mode=RBAC",
        "--service-account-key-file=server.key",
        "--service-account-signing-key-file=server.key",
        f"--service-account-issuer={DAEMON.url}",
        "--service-cluster-ip-range=10.0.0.0/24",
    ]
    etcd.DAEMON.wait_until_ready()
    issuer.DAEMON.wait_until_ready()
    DAEMON.start(
        command=[PROGRAMS.bin / "kube-apiserver", *flags],
        files={"tokens.csv": _TOKENS},
        version=PROGRAMS.pins + read(_SERVER_CERTIFICATE) + read(issuer.CERTIFICATE),
    )


def kubeconfig() -> dict[str, object]:
    """One context for each user. It names no file, so a copy works anywhere."""
    cluster = {"server": DAEMON.url, "certificate-authority-data": _encoded(_SERVER_CERTIFICATE)}
    users = {
        "lab": {"token": _ADMIN_TOKEN},
        "lab-limited": {"token": _LIMITED_TOKEN},
        "lab-cert": {
            "client-certificate-data": _encoded(DAEMON.folder / "client.crt"),
            "client-key-data": _encoded(DAEMON.folder / "client.key"),
        },
    }
    return {
        "apiVersion": "v1",
        "kind": "Config",
        "current-context": "lab",
        "clusters": [{"name": "lab", "cluster": cluster}],
        "users": [{"name": name, "user": user} for name, user in users.items()],
        "contexts": [{"name": name, "context": {"cluster": "lab", "user": name}} for name in users],
    }


def _encoded(file: Path) -> str:
    return base64.b64encode(read(file).encode()).decode()


SERVICE = Service(DAEMON, start, software=(PROGRAMS,), needs=(etcd.SERVICE, issuer.SERVICE))
