"""The view: all that a screen needs. Its cards come only from the filter in `engine.view`."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self, TypeAlias

from django.utils import timezone

from accounts.models import User
from config.lib.links import link_to
from games.clock.stored import clock_of
from games.clock.times import Clock
from games.engine.history import Snapshot
from games.engine.pile import fitting_ranks
from games.engine.state import Player, State
from games.engine.view import SeatView, see, see_entry, see_own, see_secrets
from games.models import Game, Invitation, OutBy, Seat, Status
from games.queries.access import Viewer
from games.skill import Skill

Json: TypeAlias = dict[str, Any]


@dataclass(slots=True)
class ViewBuilder:
    """Builds views of one snapshot. Names are current, and only the latest has a deadline.

    The spectators' view is built once and cached. A seat's view adds its own cards to it.
    """

    game: Game
    snapshot: Snapshot
    revision: int
    moves: bool = True  # whether to list the legal moves
    invited: Sequence[Invitation] = ()  # Read in advance: streams build views on the event loop.
    _spectator_views: dict[tuple[bool, bool], Json] = field(default_factory=dict)

    @classmethod
    def now(cls, game: Game) -> Self:
        snapshot = game.snapshot if game.dealt else _empty_table(game)
        invited = game.invited if game.status == Status.LOBBY else ()
        built = game.spectator_views.setdefault(game.revision, {})
        return cls(game, snapshot, game.revision, game.running, invited, built)

    def view(self, viewer: Viewer) -> Json:
        """Views share their parts, so the caller must not modify the result."""
        key = viewer.reveal, viewer.user_ids
        if key not in self._spectator_views:
            self._spectator_views[key] = self._for_spectators(*key)
        view = self._spectator_views[key]
        return view if viewer.seat is None else self._for_seat(view, viewer.seat, viewer)

    def _for_spectators(self, reveal: bool, user_ids: bool) -> Json:
        game, snapshot = self.game, self.snapshot
        seen = see(snapshot.state, None, reveal=reveal)
        seats = {seat.number: seat for seat in game.seated}
        latest = snapshot.version == game.version
        clock = clock_of(game) if latest else None
        view: Json = {
            "id": game.pk,
            "series": game.series,
            "league": game.league,
            "status": seen.phase if game.dealt else game.status,
            "version": snapshot.version,
            "revision": self.revision,
            "host": game.host_id if user_ids else None,
            "invite_code": None,
            "invite_url": None,
            "invited": [],
            "held_seats": sum(one.holds_seat for one in self.invited),
            "order": seen.rules.order,
            "wild": seen.rules.wild,
            **terms_of(game),
            "public": game.public,
            "void": game.void and latest,
            "abandoned": game.abandoned and latest,
            "quick": game.quick,
            "imported": game.imported,
            "rematch": game.rematch_id,
            "autopilot": None,
            "plan": None,
            "deck_hash": game.deck_hash or None,
            "you": None,
            "turn": seen.turn,
            "my_turn": False,
            "needs_you": False,
            "question": seen.question,
            "targeting": seen.targeting,
            "deadline": game.deadline if latest else None,
            "direction": seen.direction,
            "inverted": seen.inverted,
            "to_beat": seen.to_beat,
            "to_beat_rank": seen.to_beat_rank,
            "must_play": seen.must_play,
            "fits": fitting_ranks(seen.rules, seen.to_beat_rank, seen.inverted, seen.called),
            "pile": seen.pile,
            "pile_ranks": seen.pile_ranks,
            "draw_count": seen.draw_count,
            "burned": seen.burned,
            "seats": [
                {
                    "seat": number,
                    **occupant(seats.get(number), user_ids=user_ids),
                    **_cards(cards),
                    "out_by": _out_by(seats.get(number), cards),
                    "missed_turns": snapshot.missed_turns[number],
                    "stand_in": latest and number in seats and seats[number].stand_in,
                    **_times(game, clock, number, seats.get(number)),
                    **_ratings(seats.get(number) if latest else None),
                }
                for number, cards in enumerate(seen.seats)
            ],
            "legal_moves": [],
            "last_move": see_entry(snapshot.last, None, reveal=reveal) if snapshot.last else None,
            "your_last_version": 0,
            "loser": seen.loser,
            "end": seen.end,
        }
        if reveal:
            secrets = see_secrets(snapshot.state)
            view |= {"draw": secrets.draw, "position": secrets.position}
            for seat, cards in zip(view["seats"], secrets.face_down_cards, strict=True):
                seat["face_down_cards"] = cards
        return view

    def _for_seat(self, spectators: Json, you: int, viewer: Viewer) -> Json:
        game, snapshot, version = self.game, self.snapshot, spectators["version"]
        own = see_own(snapshot.state, you, moves=self.moves)
        seats = spectators["seats"][:]
        seats[you] = seats[you] | {"hand": own.hand}
        view = spectators | {
            "you": you,
            "my_turn": game.dealt and you in snapshot.state.waiting_for,
            "deadline": seats[you]["deadline"] or spectators["deadline"],
            "seats": seats,
            "legal_moves": [{**move.to_dict(), "version": version} for move in own.legal_moves],
            "your_last_version": snapshot.own_versions[you],
        }
        if game.status == Status.LOBBY:
            view["invite_code"] = game.invite_code
            view["invite_url"] = game.invite_code and link_to(f"/join/{game.invite_code}")
            view["invited"] = [_invited(invitation) for invitation in self.invited]
        if viewer.own:
            view["needs_you"] = version == game.version and game.needs_person(you)
            seat = next(seat for seat in game.seated if seat.number == you)
            view["autopilot"] = seat.mode
            view["plan"] = asdict(plan) if (plan := seat.current_plan) else None
        if snapshot.last and snapshot.last.has_secret_for(you):
            view["last_move"] = see_entry(snapshot.last, you, reveal=viewer.reveal)
        return view


def view_for(game: Game, user: User) -> Json:
    return current_view(game, Viewer.of(game, user))


def current_view(game: Game, viewer: Viewer) -> Json:
    return ViewBuilder.now(game).view(viewer)


def past_view(
    game: Game, snapshot: Snapshot, revision: int, viewer: Viewer, *, options: bool = False
) -> Json:
    view = ViewBuilder(game, snapshot, revision, moves=options).view(viewer)
    return view | {"legal_moves": [], "options": view["legal_moves"]} if options else view


def terms_of(game: Game) -> Json:
    """What a table was opened with, as its view and its invitation show it."""
    return {
        "name": game.name or None,
        "rule_set": game.rule_set,
        "rules": game.rules.to_dict(),
        "rated": game.rated,
        "practice": game.practice,
        "pace_seconds": game.pace_seconds,
        "clock": game.clock or None,
        "turn_seconds": game.turn_seconds,
        "bank_seconds": game.bank_seconds,
        "pauses": game.pauses,
        "on_absence": game.on_absence,
        "starting_autopilot": game.starting_autopilot,
    }


def occupant(seat: Seat | None, *, user_ids: bool = True) -> Json:
    if seat is None:
        return {"user": None, "name": None, "bot": None}
    return {"user": seat.user_id if user_ids else None, "name": seat.name, "bot": seat.shown_bot}


def _invited(invitation: Invitation) -> Json:
    state = "declined" if invitation.declined and invitation.shows_answer else "pending"
    user = invitation.user
    return {"user": user.pk, "name": user.name, "bot": user.is_bot, "state": state}


def _out_by(seat: Seat | None, seen: SeatView) -> str | None:
    if seat is None or seen.place is None:
        return None
    has_cards = seen.hand_count or seen.face_up or seen.face_down
    return seat.gave_up or (OutBy.END if has_cards else OutBy.CARDS)


def _times(game: Game, clock: Clock | None, number: int, seat: Seat | None) -> Json:
    if clock is None:
        return {"bank_seconds": None, "deadline": None, "away_until": None}
    user = seat.user if seat and game.pauses and game.status in Status.unfinished() else None
    return {
        "bank_seconds": int(clock.banks[number].total_seconds()),
        "deadline": clock.deadline_of(number),
        "away_until": user.away_until if user and user.is_away(timezone.now()) else None,
    }


def _ratings(seat: Seat | None) -> Json:
    if seat is None or seat.skill_before is None or seat.skill_after is None:
        return {"rating_before": None, "rating_after": None}
    before, after = Skill(*seat.skill_before), Skill(*seat.skill_after)
    return {"rating_before": before.rating, "rating_after": after.rating}


def _cards(seen: SeatView) -> Json:
    return {
        "ready": seen.ready,
        "place": seen.place,
        "hand": seen.hand,
        "hand_count": seen.hand_count,
        "known": seen.known,
        "face_up": seen.face_up,
        "face_down": seen.face_down,
    }


def _empty_table(game: Game) -> Snapshot:
    players = [Player(hand=[], face_up=[], face_down=[]) for _ in range(game.players)]
    return Snapshot.first(State(game.rules, players, draw=[]))
