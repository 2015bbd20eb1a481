"""Opening a table."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import dataclass, field, fields, replace
from itertools import zip_longest
from typing import Self
from uuid import UUID

from django.db import transaction

from accounts.actions import receipts
from accounts.actions.restrictions import check_not_muted
from accounts.actions.users import lock_user
from accounts.models import User
from config.lib import codes
from config.lib.rate_limits import spend
from config.lib.refusals import Refusal, invalid
from games.actions import seating
from games.actions.invitations import offer_seat, unless_invitee_deleted
from games.clock.named import TimeAllowed
from games.engine.position import Position
from games.engine.rules import Rules
from games.limits import DEFAULT_PACE_SECONDS
from games.models import Autopilot, Game, OnAbsence, Seat
from games.queries.invitations import invitee_by_id
from games.queries.practice import Frame, first_frame

CODE_LENGTH = 8


@dataclass(frozen=True)
class Terms:
    """What a table is opened with. The rules and the position are already checked."""

    rule_set: str
    rules: Rules
    players: int
    turn_seconds: int
    pace_seconds: float = DEFAULT_PACE_SECONDS
    bots: list[str] = field(default_factory=list)
    public: bool = False
    position: Position | None = None
    rated: bool = False
    bank_seconds: int = 0
    pauses: bool = False
    clock: str = ""
    on_absence: str = OnAbsence.RESIGN
    starting_autopilot: str = Autopilot.OFF
    name: str = ""
    named_by: User | None = None
    invite: list[UUID] = field(default_factory=list)
    frame: Frame | None = None
    seed: int | None = None
    bot_names: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, game: Game) -> Self:
        bots = [seat for seat in game.seated if seat.bot]
        if not game.prearranged:
            bots.sort(key=lambda seat: seat.label)
        return cls(
            rules=game.rules,
            bots=[seat.bot for seat in bots],
            bot_names=[seat.label for seat in bots],
            frame=first_frame(game),
            **{name: getattr(game, name) for name in _COLUMNS},
        )

    @property
    def time(self) -> TimeAllowed:
        return TimeAllowed(self.turn_seconds, self.bank_seconds, self.pauses)


# A term is stored in the column of its name, so a new one needs only that column.
_COLUMNS = {term.name for term in fields(Terms)} & {column.name for column in Game._meta.fields}


def create_game(host: User, terms: Terms) -> Game:
    if host.pk in terms.invite:
        raise invalid("/invite", "You have a seat already. List only the others.", "not_allowed")
    if terms.name or terms.bot_names:
        if host.is_bot:
            raise Refusal("forbidden", "A bot cannot name a table or its bots.")
        check_not_muted(host)
        terms = replace(terms, named_by=host)
    with unless_invitee_deleted() if terms.invite else nullcontext(), transaction.atomic():
        lock_user(host)
        seating.check_room_for_a_game(host)
        invitees = [invitee_by_id(host, user_id) for user_id in terms.invite]
        game = open_table(terms, Seat(user=host))
        for user in invitees:
            offer_seat(game, host, user, held_until=game.lobby_closes)
        receipts.keep(game.pk)
        return game


def open_table(
    terms: Terms, first: Seat, *, quick: bool = False, first_game: UUID | None = None
) -> Game:
    """Create a lobby. `first.user` must be locked. A quick table has no host and no code."""
    spend("new_tables", str(first.user_id))
    frame = terms.frame
    game = new_game(
        terms,
        host=None if quick else first.user,
        invite_code=None if quick else codes.unused(Game.objects.all(), "invite_code", CODE_LENGTH),
        quick=quick,
        first_game=first_game,
    )
    if frame:
        game.from_frame, game.deck, game.position = True, frame.deck, frame.position
        game.format = terms.rules.format  # The moves that led there were made under it.
    game.save(force_insert=True)
    if frame:
        game.lead_up = frame.lead_up.copy()
        game.lead_up.save(force_insert=True)
    game.seated = []
    named = zip_longest(terms.bots, terms.bot_names, fillvalue="")
    seats = [Seat(bot=level, label=name) for level, name in named]
    seats.insert(frame.seat if frame else 0, first)
    seating.reseat(game, seats)
    return game


def deal_for_league(terms: Terms, users: Sequence[User | None], league: UUID) -> Game:
    """Deal at once to these users, who must be locked. None is a seat whose owner is gone."""
    game = new_game(terms, league=league)
    game.save(force_insert=True)
    game.seated = []
    seating.reseat(game, [Seat(user=user) for user in users])
    return game


def new_game(terms: Terms, **columns: object) -> Game:
    """It is not saved, and has no seats."""
    stored = {name: getattr(terms, name) for name in _COLUMNS}
    return Game(options=terms.rules.to_brief_dict(), **stored, **columns)
