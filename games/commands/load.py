"""Tables of guests who play classic games from `legal_moves`, with every seat's stream open."""

import asyncio
import math
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import aiohttp
import orjson

from games.commands.strategy import Json

PATIENCE_SECONDS = 10


class Failure(Exception):
    """An answer that a sound server would not give to a sound client."""


# ValueError is an answer that is not JSON.
FAILURES = (Failure, aiohttp.ClientError, OSError, ValueError)


@dataclass
class Tally:
    """Times are from sending a move: until its answer, and until every seat has seen it."""

    answered: list[float] = field(default_factory=list)
    delivered: list[float] = field(default_factory=list)
    finished: int = 0
    errors: Counter[str] = field(default_factory=Counter)

    @property
    def moves(self) -> int:
        return len(self.answered)


def percentiles(seconds: Sequence[float]) -> str:
    ranked = sorted(seconds)
    return ", ".join(
        f"p{rank} {ranked[math.ceil(len(ranked) * rank / 100) - 1] * 1000:.1f} ms"
        for rank in (50, 95, 99)
    )


def shed_cards(view: Json) -> Json:
    """Mostly the move that sheds the most. Pure habit can go round in circles."""
    moves: list[Json] = [move for move in view["legal_moves"] if move["type"] != "pick_up"]
    moves = moves or view["legal_moves"]
    if random.random() < 0.1:
        return random.choice(moves)
    return max(moves, key=lambda move: len(move.get("cards") or ()))


class Table:
    def __init__(
        self, url: str, players: int = 4, choose: Callable[[Json], Json] = shed_cards
    ) -> None:
        self.view: Json = {}  # The latest, as the last to move saw it.
        self.tokens: list[str] = []
        self._players, self._choose = players, choose
        # No time limit for the session, as a stream lasts as long as its game.
        self._http = aiohttp.ClientSession(f"{url}/api/v1/", timeout=aiohttp.ClientTimeout())
        self._streams: list[aiohttp.ClientResponse] = []
        self._followers: list[asyncio.Task[None]] = []
        self._latest = [(-1, b"")] * players  # Each player's last event.
        self._player_at: dict[int, int] = {}
        self._news = asyncio.Event()

    @property
    def playing(self) -> bool:
        return self.view.get("status") in ("setup", "playing")

    async def deal(self) -> None:
        """Start a new game. The guests stay the same."""
        self._end_streams()
        while len(self.tokens) < self._players:
            self.tokens.append((await self._post("auth/guest", {}))["token"])
        view = await self._post("games", {"players": self._players}, self.tokens[0])
        invite = {"code": view["invite_code"]}
        for token in self.tokens[1:]:
            view = await self._post("games/join", invite, token)
        self._latest = [(-1, b"")] * self._players
        for player, token in enumerate(self.tokens):
            stream = await self._request("GET", f"games/{view['id']}/stream", token)
            self._streams.append(stream)
            self._followers.append(asyncio.create_task(self._follow(player, stream)))
        await self._until_all_have(view["revision"])
        self._player_at = {self._view_of(player)["you"]: player for player in range(self._players)}
        self.view = view

    async def move(self, tally: Tally) -> None:
        seat = self.view["turn"]
        if seat is None:
            seat = next(each["seat"] for each in self.view["seats"] if not each["ready"])
        player = self._player_at[seat]
        move = self._choose(self._view_of(player))
        sent = time.perf_counter()
        self.view = await self._post(f"games/{self.view['id']}/moves", move, self.tokens[player])
        tally.answered.append(time.perf_counter() - sent)
        await self._until_all_have(self.view["revision"])
        tally.delivered.append(time.perf_counter() - sent)
        tally.finished += not self.playing

    async def play(self, tally: Tally, going: Callable[[], bool], think: float = 0) -> None:
        """Play game after game. A failure is counted, and the table starts afresh."""
        while going():
            try:
                if not self.playing:
                    await self.deal()
                if think:
                    await asyncio.sleep(random.uniform(0, 2 * think))
                await self.move(tally)
            except FAILURES as error:
                tally.errors[describe(error)] += 1
                self._end_streams()
                self.view = {}
                await asyncio.sleep(0.5)

    async def close(self) -> None:
        self._end_streams()
        await self._http.close()

    async def _post(self, path: str, body: Json, token: str = "") -> Json:
        async with asyncio.timeout(PATIENCE_SECONDS):
            response = await self._request("POST", path, token, orjson.dumps(body))
            answer: Json = orjson.loads(await response.read())
        return answer

    async def _request(
        self, method: str, path: str, token: str, body: bytes | None = None
    ) -> aiohttp.ClientResponse:
        headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
        async with asyncio.timeout(PATIENCE_SECONDS):
            # A redirect could lead off this machine.
            response = await self._http.request(
                method, path, data=body, headers=headers, allow_redirects=False
            )
            if response.status >= 300:
                raise Failure(_name(response.status, await response.read()))
        return response

    def _view_of(self, player: int) -> Json:
        view: Json = orjson.loads(self._latest[player][1])
        return view

    async def _follow(self, player: int, stream: aiohttp.ClientResponse) -> None:
        """Keep the revision and the unparsed data of the player's last event."""
        rest = b""
        async for chunk in stream.content.iter_any():
            *events, rest = (rest + chunk).split(b"\n\n")
            for event in events:
                head, _, data = event.partition(b"data: ")
                if data:
                    self._latest[player] = (int(head.partition(b"id: ")[2].split()[0]), data)
                    self._news.set()

    async def _until_all_have(self, revision: int) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                while any(seen < revision for seen, _ in self._latest):
                    self._news.clear()
                    await self._news.wait()
        except TimeoutError:
            raise Failure("a stream fell silent") from None

    def _end_streams(self) -> None:
        for follower in self._followers:
            if not follower.cancel():
                follower.exception()  # A broken stream has been counted as a silent one.
        self._followers.clear()
        for stream in self._streams:
            stream.close()
        self._streams.clear()


def _name(status: int, body: bytes) -> str:
    try:
        return f"{status} {orjson.loads(body)['code']}"
    except (ValueError, KeyError, TypeError):
        return str(status)


def describe(error: BaseException) -> str:
    return str(error) if isinstance(error, Failure) else type(error).__name__


async def play_for(
    tables: Sequence[Table], seconds: float, think: float = 0, tally: Tally | None = None
) -> Tally:
    tally, end = tally or Tally(), time.monotonic() + seconds
    await asyncio.gather(
        *(table.play(tally, lambda: time.monotonic() < end, think) for table in tables)
    )
    return tally
