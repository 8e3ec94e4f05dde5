"""`/health` and Prometheus `/metrics`, on a port that is closed unless METRICS_PORT is set."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager
from math import isfinite

import prometheus_client as prometheus
from aiohttp import web
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from bot.chat.client import Client
from bot.domain.errors import StorageError
from bot.runtime.listening import listening
from bot.runtime.settings import Settings
from bot.storage import notes

log = logging.getLogger(__name__)

_OUTCOMES = ("ok", "refused", "busy", "failed", "undelivered")
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 3, 10)
"""Seconds. A reply is deferred at 1.5, and Discord's deadline is 3."""
_DATABASE_SECONDS = 3
_MOST_CONNECTIONS = 50


@asynccontextmanager
async def serving(settings: Settings, client: Client) -> AsyncIterator[None]:
    """Raises `SetupError` if the port cannot be had."""
    host, port = settings.metrics_host, settings.metrics_port
    if port is None:
        yield
        return
    application = _application(client)
    async with listening(
        application, host, port, "METRICS", most_connections=_MOST_CONNECTIONS, shutdown_timeout=1
    ):
        log.info("Serving /health and /metrics on %s, port %d.", host, port)
        yield


def _application(client: Client) -> web.Application:
    registry = _registry(client)

    async def health(_: web.Request) -> web.Response:
        faults = list(filter(None, (_gateway_fault(client), await _database_fault(client))))
        faults += _background_faults(client)
        return web.Response(status=503 if faults else 200, text="\n".join(faults or ["ok"]) + "\n")

    async def metrics(_: web.Request) -> web.Response:
        headers = {"Content-Type": "text/plain; version=0.0.4; charset=utf-8"}
        return web.Response(body=prometheus.generate_latest(registry), headers=headers)

    application = web.Application()
    application.add_routes([web.get("/health", health), web.get("/metrics", metrics)])
    return application


def _gateway_fault(client: Client) -> str | None:
    if not client.is_ready():
        return "The gateway is not connected."
    down = [str(number) for number, shard in client.shards.items() if shard.is_closed()]
    return f"The gateway is not connected (shard {', '.join(down)})." if down else None


def _background_faults(client: Client) -> Iterator[str]:
    """Their causes are left to the log, as a cause might name a player or a server."""
    if client.app.solver.has_failed:
        yield "The solver could not be loaded."
    for chore in client.chores:
        if chore.is_overdue:
            yield f"The bot keeps failing to {chore.name}."


async def _database_fault(client: Client) -> str | None:
    try:
        async with asyncio.timeout(_DATABASE_SECONDS), client.app.db.read() as connection:
            await notes.get(connection, "health")
    except StorageError as error:
        return str(error)
    except TimeoutError:
        return "The database is not answering."
    return None


def _registry(client: Client) -> prometheus.CollectorRegistry:
    registry = prometheus.CollectorRegistry()
    prometheus.ProcessCollector(registry=registry)
    registry.register(_Gauges(client))
    answers = prometheus.Histogram(
        "klondike_interaction_seconds",
        "From an interaction's arrival to Discord taking the reply.",
        ["outcome"],
        buckets=_BUCKETS,
        registry=registry,
    )
    for outcome in _OUTCOMES:
        answers.labels(outcome)  # A series that starts at zero lets an alert see its first event.

    def count(outcome: str, seconds: float) -> None:
        answers.labels(outcome).observe(seconds)

    client.dispatcher.on_answered = count
    return registry


class _Gauges(Collector):
    """Gauges read when they are asked for, so that play pays nothing for them."""

    def __init__(self, client: Client) -> None:
        self._client = client

    def collect(self) -> Iterator[GaugeMetricFamily]:
        client, app = self._client, self._client.app
        yield GaugeMetricFamily("klondike_solver_ready", "1 once it has loaded.", app.solver.ready)
        yield GaugeMetricFamily("klondike_servers", "Servers on these shards.", len(client.guilds))
        jobs = {str(lane): len(workers) for lane, workers in app.solver.lanes.items()}
        yield _gauge_by("lane", "klondike_lane_depth", "Jobs running or waiting.", jobs)
        shards = {str(number): shard for number, shard in client.shards.items()}
        up = {number: not shard.is_closed() for number, shard in shards.items()}
        yield _gauge_by("shard", "klondike_gateway_up", "1 while connected.", up)
        # Until a heartbeat has been answered, discord.py reports infinity.
        delays = {n: shard.latency for n, shard in shards.items() if isfinite(shard.latency)}
        yield _gauge_by(
            "shard", "klondike_gateway_latency_seconds", "Heartbeat round trip.", delays
        )


def _gauge_by(label: str, name: str, about: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(name, about, labels=[label])
    for key, value in values.items():
        family.add_metric([key], value)
    return family
