"""Who sits where in a lobby, and the deal that ends it."""

import secrets
from functools import partial
from random import Random, SystemRandom
from typing import Any

from django.utils import timezone

from accounts.models import User
from config.lib.refusals import Refusal
from games import limits
from games.actions.changes import save_change
from games.actions.voiding import check_may_play_rated
from games.clock.moves import after_deal
from games.clock.stored import CLOCK_FIELDS, clock_of, pauses_of, set_clock
from games.engine.deal import deck_hash
from games.models import Autopilot, Game, Preferences, Seat

_DEAL_FIELDS = (
    *("deck", "salt", "deck_hash", "dealt_at", "snapshot_data", "status", "waiting"),
    *CLOCK_FIELDS,
)

shuffle = SystemRandom().shuffle


def check_room_for_a_game(user: User) -> None:
    if user.seats.filter(over_at=None).count() >= limits.MAX_OPEN_GAMES:
        raise Refusal(
            "rate_limited",
            f"You have {limits.MAX_OPEN_GAMES} unfinished games. Finish or leave one first.",
            retry_after=3600,
        )


def check_not_a_bot(user: User) -> None:
    if user.is_bot:
        raise Refusal("forbidden", "A bot cannot play rated games.")


def reseat(game: Game, seats: list[Seat], *changed: str) -> None:
    """Give a locked lobby these occupants, people first and bots last, and deal if it is full.

    Practice from a frame is full at once, and keeps the order given.
    """
    people = [seat for seat in seats if not seat.bot]
    bots = [seat for seat in seats if seat.bot]
    name_bots(bots)
    staying = {seat.user_id for seat in people}
    for seat in people:
        if seat.pk is None and seat.user_id:
            _admit(game, seat)
    gone = [seat.user_id for seat in game.seated if seat.user_id and seat.user_id not in staying]
    if not game.from_frame:
        seats = people + bots
    full = len(seats) == game.players
    if full and not game.prearranged:
        _shuffle(game, "seats", seats)  # Moving first is an advantage.
    numbers = [*range(len(people)), *range(game.players - len(bots), game.players)]
    _store_seats(game, dict(zip(numbers, seats, strict=True)))
    if full:
        _deal(game)
    if full and game.invited:
        game.invitations.all().delete()
    save_change(game, *changed, *(_DEAL_FIELDS if full else ()), also_tell=gone, dealt=full)


def name_bots(bots: list[Seat]) -> None:
    """Give a name to each that has none."""
    for count, bot in enumerate(bots, start=1):
        bot.label = bot.label or f"Bot {count}"


def _store_seats(game: Game, seats: dict[int, Seat]) -> None:
    """A seat that changes its number gets a new row.

    Renumbering in place would trip the unique constraint, which SQLite cannot defer.
    """
    if outdated := [seat.pk for seat in game.seated if seats.get(seat.number) != seat]:
        Seat.objects.filter(pk__in=outdated).delete()
    new = {number: seat for number, seat in seats.items() if seat.pk in (None, *outdated)}
    for number, seat in new.items():
        seat.pk, seat.game, seat.number = None, game, number
    Seat.objects.bulk_create(new.values())
    game.seated = list(seats.values())


def _admit(game: Game, seat: Seat) -> None:
    assert seat.user is not None
    seat.external = seat.user.is_bot
    if game.rated:
        check_not_a_bot(seat.user)
    if game.rated and not game.league:  # Nobody chooses when a league seats them.
        check_may_play_rated(seat.user.pk)
    seat.behind = game.last_message > 0
    seat.autopilot = game.starting_autopilot
    if game.turn_seconds >= limits.SLOW_TURN_SECONDS:
        own = Preferences.of(seat.user.pk).autopilot
        seat.autopilot = max(seat.autopilot, own, key=Autopilot.starting_modes().index)


def _shuffle(game: Game, what: str, items: list[Any]) -> None:
    if game.seed is None:
        shuffle(items)
    else:
        Random(f"{game.seed}/{what}").shuffle(items)


def _deal(game: Game) -> None:
    if not game.prearranged:
        game.deck = deck = game.rules.full_deck()
        _shuffle(game, "deck", deck)
        if game.seed is None:  # The hash is the proof of a fair deal.
            game.salt = secrets.token_hex(16)
            game.deck_hash = deck_hash(game.salt, deck)
    game.dealt_at = timezone.now()
    game.set_snapshot(game.first_snapshot())
    state, pauses = game.snapshot.state, partial(pauses_of, game)
    if len(state.still_in) < game.players:
        game.note_places(game.seated, state)
        Seat.objects.bulk_update(game.seated, ["place", "gave_up"])
    set_clock(game, after_deal(clock_of(game), state, timezone.now(), pauses))
