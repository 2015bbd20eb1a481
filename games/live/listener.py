"""Receives other processes' news, over one connection to Redis."""

import logging
import math
import time
from collections.abc import Callable

from django.conf import settings
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.client import PubSub
from redis.retry import Retry

from config.lib.redis import REST_SECONDS
from games.news import announce, interests

logger = logging.getLogger(__name__)

QUIET_SECONDS = 2  # After this much silence Redis is pinged, and it has as long again to answer.
RETRY_SECONDS = 1


class Listener:
    def __init__(self, on_news: Callable[[announce.Announcement], None]) -> None:
        self._on_news = on_news
        self._missing_news_until = -math.inf

    def missed_news_since(self, moment: float) -> bool:
        return moment < self._missing_news_until

    def run(self) -> None:
        assert settings.REDIS_URL
        client = Redis.from_url(
            settings.REDIS_URL,
            socket_timeout=QUIET_SECONDS,
            socket_connect_timeout=QUIET_SECONDS,
            retry=Retry(NoBackoff(), 0),
        )
        while True:
            try:
                with client.pubsub() as channel:
                    self._listen(channel)
            except (RedisError, OSError) as error:
                if self._missing_news_until != math.inf:
                    logger.warning("Streams poll the database until Redis is back: %s", error)
                self._missing_news_until = math.inf
                time.sleep(RETRY_SECONDS)

    def _listen(self, channel: PubSub) -> None:
        channel.subscribe(interests.here.channel)
        awaiting_reply = True
        while True:
            message = channel.get_message(timeout=QUIET_SECONDS)
            if message is None:
                if awaiting_reply:
                    raise TimeoutError("it does not answer")
                channel.ping()
            elif message["type"] == "subscribe":
                # After an outage, publishers go on skipping Redis for a while.
                rest = REST_SECONDS + 1 if self._missing_news_until == math.inf else 0
                self._missing_news_until = time.monotonic() + rest
            elif message["type"] == "message":
                for news in announce.read(message["data"]):
                    self._on_news(news)
            awaiting_reply = message is None
