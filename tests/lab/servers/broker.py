"""Makes oslo.messaging's in-memory transport behave more like a message broker."""

from __future__ import annotations

import threading
from typing import Any

from futurist._thread import ThreadWorker
from oslo_messaging._drivers import base, impl_fake
from oslo_serialization import jsonutils

_delivery = threading.Condition()
_deliver_message = impl_fake.FakeExchange.deliver_message


def install() -> None:
    """Listeners wake on delivery, instead of polling every 50 ms, and get their own copy."""
    impl_fake.FakeExchange.deliver_message = _deliver_and_wake
    impl_fake.FakeListener.poll = base.batch_poll_helper(_wait_for_message)
    # Hundreds of idle workers that each wake every second would starve the busy ones.
    ThreadWorker.MAX_IDLE_FOR = 3600


def _deliver_and_wake(
    exchange: Any, topic: str, context: object, message: object, **options: object
) -> None:
    copy = jsonutils.loads(jsonutils.dumps(message))
    with _delivery:
        _deliver_message(exchange, topic, context, copy, **options)
        _delivery.notify_all()


def _wait_for_message(listener: Any, timeout: float | None = None) -> Any:
    with _delivery:
        return _delivery.wait_for(lambda: _next_message(listener), timeout)


def _next_message(listener: Any) -> Any:
    for target in listener._targets:
        exchange = listener._exchange_manager.get_exchange(target.exchange)
        context, message, reply_queue, requeue = exchange.poll(target, listener._pool)
        if message is not None:
            return impl_fake.FakeIncomingMessage(context, message, reply_queue, requeue)
    return None
