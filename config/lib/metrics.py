"""Prometheus metrics. Each process counts in its own memory and leaves a copy in Redis.

So any web process can answer for all, on whatever machine they run. A `process` label keeps them
apart, which lets Prometheus notice a restart.
"""

import os
import socket
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import orjson
from django.conf import settings
from django.db import DatabaseError, InterfaceError, connection
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    Metric,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.registry import Collector

from config.lib import redis

KEY = "metrics"
SHARE_SECONDS = 5
FORGET_SECONDS = 60

# Apps add what they read from the database. It is the same in every process, so it has no label.
of_the_service: list[Callable[[], Iterable[Metric]]] = []

registry = CollectorRegistry()
ProcessCollector(registry=registry)
_requests = Counter(
    "palace_requests", "Requests answered.", ["method", "route", "status"], registry=registry
)
_request_seconds = Histogram(
    "palace_request_seconds",
    "How long a request took, once it had a thread.",
    ["method", "route"],
    buckets=(0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
    registry=registry,
)
_moves = Counter("palace_moves", "Moves committed.", ["source"], registry=registry)
_lateness = Histogram(
    "palace_lateness_seconds",
    "How long after its time a worker did what was due.",
    ["work"],
    buckets=(0.05, 0.25, 1, 2, 5, 15, 60, 300),
    registry=registry,
)
_fallbacks = Counter(
    "palace_bot_fallbacks",
    "Hard bots' moves made with fewer play-outs, or by the normal bot.",
    ["reason"],
    registry=registry,
)


def _connections_in_use() -> int:
    pool = getattr(connection, "pool", None)
    stats = pool.get_stats() if pool and not pool.closed else {}
    return int(stats.get("pool_size", 0) - stats.get("pool_available", 0))


Gauge(
    "palace_database_connections_in_use", "Taken from the PostgreSQL pool.", registry=registry
).set_function(_connections_in_use)


def count_request(method: str, route: str, status: int, seconds: float) -> None:
    _requests.labels(method, route, status).inc()
    _request_seconds.labels(method, route).observe(seconds)


def count_move(source: str) -> None:
    _moves.labels(source).inc()


def count_fallback(reason: str) -> None:
    _fallbacks.labels(reason).inc()


def count_lateness(work: str, due: datetime) -> None:
    _lateness.labels(work).observe(max(0, time.time() - due.timestamp()))


def keep_sharing() -> None:
    def share_regularly() -> None:
        while True:
            redis.attempt(
                lambda client: client.hset(KEY, _process_name(), orjson.dumps(_own_copy()))
            )
            time.sleep(SHARE_SECONDS)

    if settings.METRICS_TOKEN and settings.REDIS_URL:
        threading.Thread(target=share_regularly, name="metrics", daemon=True).start()


def exposition() -> bytes:
    return generate_latest(_EveryProcess())


class _EveryProcess(Collector):
    def collect(self) -> Iterable[Metric]:
        merged: dict[str, Metric] = {}
        for process, copy in (dict(_shared_copies()) | {_process_name(): _own_copy()}).items():
            for name, meaning, kind, samples in copy["families"]:
                family = merged.setdefault(name, Metric(name, meaning, kind))
                for sample, labels, value in samples:
                    family.add_sample(sample, labels | {"process": process}, value)
        yield from merged.values()
        with suppress(DatabaseError, InterfaceError):  # The other metrics matter most in an outage.
            for read in of_the_service:
                yield from read()


def _process_name() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def _own_copy() -> dict[str, Any]:
    families = [
        (
            family.name,
            family.documentation,
            family.type,
            [sample[:3] for sample in family.samples if not sample.name.endswith("_created")],
        )
        for family in registry.collect()
    ]
    return {"at": time.time(), "families": families}


def _shared_copies() -> Iterator[tuple[str, dict[str, Any]]]:
    stored: Any = redis.attempt(lambda client: client.hgetall(KEY)) or {}
    ended = []
    for process, text in stored.items():
        copy = orjson.loads(text)
        if time.time() - copy["at"] < FORGET_SECONDS:
            yield process.decode(), copy
        else:
            ended.append(process)
    if ended:
        redis.attempt(lambda client: client.hdel(KEY, *ended))
