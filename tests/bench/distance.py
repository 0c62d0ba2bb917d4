"""Puts the lab's services far away: behind TLS and HTTP/1.1, over a link with a delay."""

import asyncio
import ssl
import threading
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import urlsplit

ROUND_TRIP_SECONDS = 0.05

_HOST = "127.0.0.1"
_CHUNK = 1 << 16

Reader = asyncio.StreamReader
Writer = asyncio.StreamWriter


@dataclass
class Exchange:
    """A request, with the times at which it reached the service and its reply left."""

    line: str
    asked: float
    answered: float = 0


class Distance:
    def __init__(self, certificate: Path) -> None:
        self.connections = 0
        self.exchanges: list[Exchange] = []
        self._tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        self._tls.load_cert_chain(certificate, certificate.with_suffix(".key"))
        self._loop = asyncio.new_event_loop()
        threading.Thread(target=self._loop.run_forever, daemon=True).start()

    def url(self, near: str) -> str:
        """Return a far address for a service."""
        service = urlsplit(near)
        inner = self._listen(partial(self._record, service.port or 80), self._tls)
        outer = self._listen(partial(self._delay, inner), None)
        return service._replace(scheme="https", netloc=f"{_HOST}:{outer}").geturl()

    def round_trips(self) -> float:
        """Count the longest series of requests in which each left after the last one's reply.

        The handshakes of TCP and TLS are not counted.
        """
        count, free_at = 0, 0.0
        for exchange in sorted(self.exchanges, key=lambda exchange: exchange.answered):
            if exchange.asked >= free_at:
                count, free_at = count + 1, exchange.answered + ROUND_TRIP_SECONDS
        return count

    def _listen(
        self, handle: Callable[[Reader, Writer], Awaitable[None]], tls: ssl.SSLContext | None
    ) -> int:
        starting = asyncio.start_server(handle, _HOST, ssl=tls)
        server = asyncio.run_coroutine_threadsafe(starting, self._loop).result()
        return int(server.sockets[0].getsockname()[1])

    async def _delay(self, port: int, from_client: Reader, to_client: Writer) -> None:
        self.connections += 1
        await asyncio.sleep(ROUND_TRIP_SECONDS)  # This stands for TCP's handshake.
        from_service, to_service = await asyncio.open_connection(_HOST, port)

        async def carry(source: Reader, sink: Writer) -> None:
            later = partial(self._loop.call_later, ROUND_TRIP_SECONDS / 2)
            await _read_all(source, lambda data: later(sink.write, data))
            later(sink.close)

        await asyncio.gather(carry(from_client, to_service), carry(from_service, to_client))

    async def _record(self, port: int, from_client: Reader, to_client: Writer) -> None:
        from_service, to_service = await asyncio.open_connection(_HOST, port)
        own: list[Exchange] = []

        def ask(data: bytes) -> None:
            if not own or own[-1].answered:
                # A connection's first request has waited for the handshakes of TCP and TLS.
                asked = time.monotonic() - (0 if own else 2 * ROUND_TRIP_SECONDS)
                own.append(Exchange(data.partition(b" HTTP/")[0].decode(), asked))
                self.exchanges.append(own[-1])
            to_service.write(data)

        def answer(data: bytes) -> None:
            own[-1].answered = time.monotonic()
            to_client.write(data.replace(b"Location: http://", b"Location: https://"))

        async def carry(source: Reader, sink: Writer, handle: Callable[[bytes], None]) -> None:
            await _read_all(source, handle)
            sink.close()

        await asyncio.gather(
            carry(from_client, to_service, ask), carry(from_service, to_client, answer)
        )


async def _read_all(source: Reader, handle: Callable[[bytes], object]) -> None:
    with suppress(OSError):  # A client that exits resets its connections.
        while data := await source.read(_CHUNK):
            handle(data)
