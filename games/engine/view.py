"""The one filter for secrets. Views, logs, streams, replays and bots get their cards here.

Everything is built up from what the viewer may see, so a new field of the state stays secret
until it is named below. A `viewer` is a seat, or None for a spectator.
"""

from dataclasses import dataclass
from typing import Any

from games.engine.cards import Card, Rank
from games.engine.events import Event
from games.engine.history import Entry
from games.engine.legal import legal_moves
from games.engine.moves import Move
from games.engine.pile import MustPlay, card_to_beat, must_play
from games.engine.position import Position, position_of
from games.engine.rules import Rules
from games.engine.state import End, Phase, Question, State

_PUBLIC_EVENT_FIELDS = (
    "type",
    "seat",
    "count",
    "zone",
    "slot",
    "reason",
    "direction",
    "on",
    "place",
    "rank",
    "must_play",
)


@dataclass(slots=True)
class SeatView:
    ready: bool
    place: int | None
    hand: list[Card] | None  # weakest first; None when secret
    hand_count: int
    known: list[Card]
    face_up: list[Card]
    face_down: list[int]  # the slots still filled


@dataclass(slots=True)
class View:
    rules: Rules
    you: int | None
    phase: Phase
    turn: int | None
    waiting_for: list[int]
    question: Question | None
    targeting: bool
    laid: int  # as in `State`
    direction: int
    inverted: bool
    to_beat: Card | None
    to_beat_rank: Rank | None
    must_play: MustPlay
    called: MustPlay | None
    pile: list[Card]
    pile_ranks: list[Rank | None]
    draw_count: int
    burned: list[Card]
    seats: list[SeatView]
    legal_moves: list[Move]
    idle_moves: int
    dealt_face_up: tuple[Card, ...]  # as in `State`; everyone saw them dealt
    must_lead_lowest: bool
    loser: int | None
    end: End | None


@dataclass(slots=True)
class Own:
    """What a seat sees of the state, beyond what a spectator does."""

    hand: list[Card]
    legal_moves: list[Move]


@dataclass(slots=True)
class Secrets:
    """What a replay of a finished game may reveal, beyond the hands."""

    face_down_cards: list[list[Card]]  # by seat, in the order of the filled slots
    draw: list[Card]
    position: Position | None


def see(state: State, viewer: int | None, *, reveal: bool = False, moves: bool = True) -> View:
    """The table as `viewer` sees it. `moves=False` saves listing the legal moves."""
    rules = state.rules
    ranks = [card[0] for card in state.counted_pile]
    to_beat = card_to_beat(rules, ranks)
    hands_open = reveal or state.phase == Phase.FINISHED
    view = View(
        rules=rules,
        you=viewer,
        phase=state.phase,
        turn=state.turn,
        waiting_for=state.waiting_for,
        question=state.question,
        targeting=state.targeting,
        laid=state.laid,
        direction=state.direction,
        inverted=state.inverted,
        to_beat=to_beat and state.pile[len(ranks) - 1 - ranks[::-1].index(to_beat)],
        to_beat_rank=to_beat,
        must_play=must_play(rules, to_beat, state.inverted, state.called),
        called=state.called,
        pile=state.pile[:],
        pile_ranks=[*ranks, *[None] * (len(state.pile) - len(ranks))],
        draw_count=len(state.draw),
        burned=state.burned[:],
        seats=[
            SeatView(
                ready=seat in state.ready,
                place=player.place,
                hand=rules.weakest_first(player.hand) if hands_open else None,
                hand_count=len(player.hand),
                known=rules.weakest_first(player.known),
                face_up=player.face_up[:],
                face_down=player.slots,
            )
            for seat, player in enumerate(state.players)
        ],
        legal_moves=[],
        idle_moves=state.idle_moves,
        dealt_face_up=state.dealt_face_up,
        must_lead_lowest=state.must_lead_lowest,
        loser=state.loser,
        end=state.end,
    )
    if viewer is not None:
        own = see_own(state, viewer, moves=moves)
        view.seats[viewer].hand, view.legal_moves = own.hand, own.legal_moves
    return view


def see_own(state: State, seat: int, *, moves: bool = True) -> Own:
    hand = state.rules.weakest_first(state.players[seat].hand)
    return Own(hand, legal_moves(state, seat) if moves else [])


def see_secrets(state: State) -> Secrets:
    return Secrets(
        face_down_cards=[[card for card in player.face_down if card] for player in state.players],
        draw=state.draw[:],
        position=position_of(state),
    )


def see_entry(entry: Entry, viewer: int | None, *, reveal: bool = False) -> dict[str, Any]:
    """A log entry as `viewer` sees it. The move needs no filter: it names only public cards."""
    return {
        "version": entry.version,
        "seat": entry.seat,
        "source": entry.source,
        "at": entry.at,
        "move": entry.move.to_dict(),
        "events": [_see_event(event, reveal or event.seat == viewer) for event in entry.events],
    }


def _see_event(event: Event, own: bool) -> dict[str, Any]:
    seen = {
        name: value for name in _PUBLIC_EVENT_FIELDS if (value := getattr(event, name)) is not None
    }
    if cards := [*event.cards, *(event.secret if own else ())]:
        seen["cards"] = cards
    return seen
