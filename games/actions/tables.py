"""Opening a table."""

import hashlib
import json
from dataclasses import MISSING, asdict, dataclass, field, fields
from uuid import UUID

from django.db import IntegrityError, transaction

from accounts.actions.users import lock_user
from accounts.models import User
from config.lib import codes
from config.lib.refusals import Refusal, invalid
from games.actions import seating
from games.actions.invitations import offer_seat
from games.engine.position import Position
from games.engine.rules import Rules
from games.models import Game, OnAbsence, Seat
from games.queries.frames import Frame
from games.queries.invitations import invitee_by_id, no_such_invitee

CODE_LENGTH = 8

_FIRST_RELEASE_TERMS = 9  # The fields of `Terms`, up to `rated`.


@dataclass(frozen=True)
class Terms:
    """What a table is opened with. The rules and the position are already checked."""

    rule_set: str
    rules: Rules
    players: int
    turn_seconds: int
    pace_seconds: float
    bots: list[str] = field(default_factory=list)
    public: bool = False
    position: Position | None = None
    rated: bool = False
    bank_seconds: int = 0
    pauses: bool = False
    clock: str = ""
    on_absence: str = OnAbsence.RESIGN
    name: str = ""
    invite: list[UUID] = field(default_factory=list)
    frame: Frame | None = None

    def fingerprint(self) -> str:
        """Later fields are left out at their defaults, so a retry across an upgrade matches."""
        terms = asdict(self) | {"rules": self.rules.to_brief_dict()}
        for term in fields(self)[_FIRST_RELEASE_TERMS:]:
            default = term.default if term.default_factory is MISSING else term.default_factory()
            if terms[term.name] == default:
                del terms[term.name]
        return hashlib.sha256(json.dumps(terms, sort_keys=True, default=str).encode()).hexdigest()


def create_game(host: User, terms: Terms, idempotency_key: str = "") -> Game:
    if host.pk in terms.invite:
        raise invalid("/invite", "You have a seat already. List only the others.", "not_allowed")
    try:
        return _create_game(host, terms, idempotency_key)
    except IntegrityError:
        if not terms.invite:
            raise
        raise no_such_invitee() from None  # One of them was deleted in the meantime.


def _create_game(host: User, terms: Terms, idempotency_key: str) -> Game:
    with transaction.atomic():
        lock_user(host)
        if idempotency_key and (earlier := _game_with_key(host, terms, idempotency_key)):
            return earlier
        seating.check_room_for_a_game(host)
        invitees = [invitee_by_id(host, user_id) for user_id in terms.invite]
        game = open_table(terms, Seat(user=host), idempotency_key=idempotency_key)
        for user in invitees:
            offer_seat(game, host, user, held_until=game.lobby_closes)
        return game


def open_table(
    terms: Terms,
    first: Seat,
    *,
    quick: bool = False,
    idempotency_key: str = "",
    first_game: UUID | None = None,
) -> Game:
    """Create a lobby. `first.user` must be locked. A quick table has no host and no code."""
    frame = terms.frame
    game = Game.objects.create(
        host=None if quick else first.user,
        invite_code=None if quick else _unused_code(),
        quick=quick,
        name=terms.name,
        first_game=first_game,
        players=terms.players,
        rule_set=terms.rule_set,
        options=terms.rules.to_brief_dict(),
        turn_seconds=terms.turn_seconds,
        bank_seconds=terms.bank_seconds,
        pauses=terms.pauses,
        clock=terms.clock,
        on_absence=terms.on_absence,
        pace_seconds=terms.pace_seconds,
        public=terms.public,
        deck=frame and frame.deck,
        position=frame.position if frame else terms.position,
        earlier_moves=frame and frame.earlier_moves,
        rated=terms.rated,
        idempotency_key=idempotency_key,
        request_hash=terms.fingerprint() if idempotency_key else "",
    )
    game.seated = []
    seats = [Seat(bot=level) for level in terms.bots]
    seats.insert(frame.seat if frame else 0, first)
    seating.reseat(game, seats)
    return game


def _game_with_key(host: User, terms: Terms, key: str) -> Game | None:
    game = Game.objects.filter(host=host, idempotency_key=key).first()
    if game and game.request_hash != terms.fingerprint():
        raise Refusal("key_reused", "This Idempotency-Key opened a different table. Use a new one.")
    return game


def _unused_code() -> str:
    while True:
        code = codes.generate(CODE_LENGTH)
        if not Game.objects.filter(invite_code=code).exists():
            return code
