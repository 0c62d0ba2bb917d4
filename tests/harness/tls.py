"""Self-signed certificates, and HTTPS in front of one real service."""

import select
import socket
import socketserver
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from cryptography import x509
from cryptography.hazmat.primitives import hashes
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat


@dataclass
class Certificate:
    cert: str
    key: str


def self_signed(folder: Path, name: str) -> Certificate:
    """Write a certificate for 127.0.0.1, and its key."""
    key = ec.generate_private_key(ec.SECP256R1())
    subject = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, name)])
    now, day = datetime.now(timezone.utc), timedelta(days=1)
    addresses = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    builder = x509.CertificateBuilder(subject, subject, key.public_key(), 1, now - day, now + day)
    certificate = builder.add_extension(addresses, critical=False).sign(key, hashes.SHA256())
    cert_file, key_file = folder / f"{name}.crt", folder / f"{name}.key"
    cert_file.write_bytes(certificate.public_bytes(Encoding.PEM))
    key_file.write_bytes(key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()))
    return Certificate(str(cert_file), str(key_file))


class Terminator(socketserver.ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, upstream: str, own: Certificate, client: Certificate | None = None) -> None:
        """Start listening. `url` is `upstream` over HTTPS, for the holder of `client` if given."""
        super().__init__(("127.0.0.1", 0), _Relay)
        self.context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self.context.load_cert_chain(own.cert, own.key)
        if client:
            self.context.verify_mode = ssl.CERT_REQUIRED
            self.context.load_verify_locations(client.cert)
        self.upstream = urlsplit(upstream)
        self.url = f"https://127.0.0.1:{self.server_address[1]}{self.upstream.path}"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()


class _Relay(socketserver.BaseRequestHandler):
    server: Terminator

    def handle(self) -> None:
        upstream = self.server.upstream
        with (
            suppress(OSError),  # Failed handshakes are what some tests are about.
            self.server.context.wrap_socket(self.request, server_side=True) as outer,
            socket.create_connection((upstream.hostname, upstream.port or 80)) as inner,
        ):
            while True:
                ready = select.select([outer, inner], [], [])[0][0]
                if not (data := ready.recv(1 << 16)):
                    return
                (inner if ready is outer else outer).sendall(data)
