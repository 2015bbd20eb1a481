"""A user's data as one JSON object, written a row at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator

from django.utils import timezone

from accounts.models import User
from config.lib.http.json import dumps
from config.lib.refusals import Refusal, mask_rude_name, mask_rude_name_in_message
from games.engine.view import see_entry
from games.models import Game, Status
from games.presenters.summaries import summary
from games.presenters.views import Json
from games.queries import log
from games.queries.access import unless_deleted
from games.queries.personal_data import ACCOUNT, SECTIONS, every_game, selves
from games.queries.replays import record_of


def personal_data(user: User) -> Iterator[bytes]:
    account = next(ACCOUNT.rows(user), None)
    yield b'{"exported_at":%b,\n"user":%b' % (dumps(timezone.now()), dumps(account))
    for name, section in SECTIONS.items():
        yield from _member(name, (row for one in selves(user) for row in section.rows(one)))
    yield from _member("games", _games(user))
    yield b"}\n"


def _member(name: str, rows: Iterable[Json]) -> Iterator[bytes]:
    """A row has a line to itself, so that an editor can open a large file."""
    yield b",\n%b:[" % dumps(name)
    mask = mask_rude_name_in_message if name == "messages" else mask_rude_name
    for number, row in enumerate(rows):
        masked = {key: mask(it) if isinstance(it, str) else it for key, it in row.items()}
        yield (b",\n" if number else b"\n") + dumps(masked)
    yield b"]"


def _games(user: User) -> Iterator[Json]:
    for game in every_game(user):
        try:
            with unless_deleted(game):
                row = _game(game, user)
        except Refusal:
            continue
        yield row


def _game(game: Game, user: User) -> Json:
    """The file may be passed on, so a running game lacks even the user's own secret cards."""
    told = summary(game, user, Counter())
    del told["last_move"], told["unread"]
    if game.status == Status.FINISHED:
        return told | {"record": record_of(game).to_dict(), "moves": None}
    moves = [see_entry(entry, None) for entry in log.entries(game, 1, game.version)]
    return told | {"record": None, "moves": moves}
