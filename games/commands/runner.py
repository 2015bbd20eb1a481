"""Plays all of a bot's games. It keeps nothing but what the server tells it, so it can restart."""

import asyncio
import logging
import threading
from concurrent.futures import Future
from contextlib import suppress
from itertools import count

from games.commands.connection import BROKEN, Connection, Refused, back_off
from games.commands.load import shed_cards
from games.commands.strategy import Json, StrategyFailed, ask

logger = logging.getLogger(__name__)

MOST_HUNG_THREADS = 4

_RUNNING = ("setup", "playing")
_OVERTAKEN = ("stale_version", "game_over")


class Runner:
    def __init__(self, api: Connection, file: str, think_seconds: float) -> None:
        self._api, self._file, self._think_seconds = api, file, think_seconds
        self._tasks = asyncio.TaskGroup()
        self._thinking = asyncio.Lock()  # One choice at a time, so a strategy needs no locks.
        self._threads = threading.Semaphore(MOST_HUNG_THREADS)
        self._wanted: dict[str, int] = {}  # The newest revision heard of, for each game in hand.
        self._playing: set[str] = set()
        self._accepting: set[str] = set()

    async def run(self) -> None:
        """Play until cancelled, or until the token stops working."""
        async with self._tasks:
            failures = count()
            while True:
                try:
                    async for name, data in self._api.events():
                        if name == "open":
                            await self._sync()
                            failures = count()
                        elif name == "summary":
                            self._hear(data)
                        elif name == "invitation":
                            self._invited(data)
                    raise ConnectionError("the stream ended")
                except (*BROKEN, Refused) as error:
                    await back_off(error, next(failures))

    async def _sync(self) -> None:
        changes = await self._api.call(
            "POST", "me/sync", {"have": [{"id": it} for it in self._playing]}
        )
        for game in changes["games"]:
            self._hear(game)
        for invitation in changes["invitations"]:
            self._invited(invitation)

    def _invited(self, invitation: Json) -> None:
        if invitation["id"] not in self._accepting:
            self._accepting.add(invitation["id"])
            self._tasks.create_task(self._accept(invitation))

    async def _accept(self, invitation: Json) -> None:
        try:
            await self._api.call("POST", "games/join", {"id": invitation["game"]})
        except Refused as refused:
            logger.warning("Game %s: cannot join. %s", invitation["game"], refused)
            with suppress(Refused):
                await self._api.call("DELETE", f"me/invitations/{invitation['id']}")
        self._accepting.remove(invitation["id"])

    def _hear(self, summary: Json) -> None:
        game, place = summary["id"], summary["seats"][summary["you"]]["place"]
        if place and game in self._playing:
            self._playing.remove(game)
            logger.info("Game %s: place %d of %d.", game, place, len(summary["seats"]))
        if place or summary["status"] not in _RUNNING:
            return
        if game not in self._playing:
            self._playing.add(game)
            logger.info("Game %s: playing.", game)
        if game not in self._wanted:
            self._tasks.create_task(self._play(game))
        self._wanted[game] = max(summary["revision"], self._wanted.get(game, 0))

    async def _play(self, game: str) -> None:
        """Move for as long as there is a move to make. A summary does not show a cut-in."""
        try:
            view = await self._api.call("GET", f"games/{game}")
            while True:
                # A turn that does not need the bot is one that the server is about to play.
                is_asked = view["legal_moves"] and view["needs_you"] == view["my_turn"]
                if is_asked and (move := await self._choose(view)):
                    view = await self._move(game, move)
                elif view["revision"] < self._wanted[game]:
                    view = await self._api.call("GET", f"games/{game}")
                else:
                    break
        except Refused as refused:
            logger.error("Game %s: %s", game, refused)
        del self._wanted[game]

    async def _move(self, game: str, move: Json) -> Json:
        try:
            return await self._api.call("POST", f"games/{game}/moves", move)
        except Refused as refused:
            if refused.code not in _OVERTAKEN:
                raise
            return await self._api.call("GET", f"games/{game}")

    async def _choose(self, view: Json) -> Json | None:
        """If the strategy fails, say why, and make some move so that nobody is kept waiting."""
        try:
            async with self._thinking, asyncio.timeout(self._think_seconds):
                return await asyncio.wrap_future(self._think(view))
        except StrategyFailed as failure:
            reason = failure.message
        except TimeoutError:
            reason = f"{self._file} took more than {self._think_seconds:g} seconds."
        logger.error("Game %s, version %d: %s", view["id"], view["version"], reason)
        return shed_cards(view) if view["my_turn"] else None

    def _think(self, view: Json) -> Future[Json | None]:
        """A thread cannot be stopped, so one that hangs is left behind, and delays no exit."""
        if not self._threads.acquire(blocking=False):
            raise StrategyFailed(f"{self._file} is not asked, as its earlier calls still hang.")
        choice: Future[Json | None] = Future()
        choice.set_running_or_notify_cancel()

        def work() -> None:
            try:
                choice.set_result(ask(self._file, view))
            except Exception as error:
                choice.set_exception(error)
            finally:
                self._threads.release()

        threading.Thread(target=work, daemon=True).start()
        return choice
