"""Practice positions: a game that starts in mid-play, without a deal or set-up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias

from games.engine.cards import Card, Rank, rank_of
from games.engine.errors import Invalid
from games.engine.pile import MustPlay, card_to_beat, must_play
from games.engine.rules import Rules
from games.engine.state import SEAT_ZONES, Phase, Player, State, Zone

Position: TypeAlias = Mapping[str, Any]


def start_at(rules: Rules, position: Position) -> State:
    """The state at a position that has passed `check_position`."""
    players = [
        Player(
            hand=list(seat.get(Zone.HAND, ())),
            face_up=list(seat.get(Zone.FACE_UP, ())),
            face_down=list(seat.get(Zone.FACE_DOWN, ())),
        )
        for seat in position["seats"]
    ]
    return State(
        rules,
        players,
        draw=list(position.get("draw", ())),
        pile=list(position.get("pile", ())),
        ready=list(range(len(players))),
        phase=Phase.PLAYING,
        turn=position.get("turn", 0),
        direction=position.get("direction", 1),
        inverted=position.get("inverted", False),
        counts_as=tuple(position.get("pile_ranks", ())) if rules.mimics else (),
        called=MustPlay(position.get("must_play", "higher")) if _asks(rules, position) else None,
    )


def _asks(rules: Rules, position: Position) -> bool:
    """Whether the card to beat is one for which its player says higher or lower."""
    to_beat = card_to_beat(rules, position.get("pile_ranks") or position.get("pile", ()))
    return to_beat is not None and rules.traits_of(to_beat).calls


def position_of(state: State) -> Position | None:
    """The position of a state, secrets included, or None where no game could start."""
    if state.phase != Phase.PLAYING or state.question or len(state.still_in) < len(state.players):
        return None
    position: dict[str, Any] = {
        "seats": [
            {
                "hand": state.rules.weakest_first(player.hand),
                "face_up": player.face_up[:],
                "face_down": [card for card in player.face_down if card],
            }
            for player in state.players
        ],
        "pile": state.pile[:],
        "draw": state.draw[:],
        "turn": state.turn,
        "direction": state.direction,
        "inverted": state.inverted,
    }
    if state.counts_as:
        position["pile_ranks"] = list(state.counts_as)
    if _asks(state.rules, position):
        to_beat = card_to_beat(state.rules, state.counted_pile)
        position["must_play"] = must_play(state.rules, to_beat, state.inverted, state.called)
    return position


def check_position(rules: Rules, position: Position) -> None:
    """Raise `Invalid` unless a game by these rules can start at this well-formed position."""
    seats = position["seats"]
    if not 0 <= position.get("turn", 0) < len(seats):
        raise Invalid("/turn", f"The turn must be a seat from 0 to {len(seats) - 1}.")
    if position.get("draw") and not rules.draws:
        raise Invalid("/draw", "Nobody draws under these rules, so there is no draw pile.")
    for number, seat in enumerate(seats):
        _check_seat(rules, f"/seats/{number}", seat, drawing=bool(position.get("draw")))
    left = Counter(rules.full_deck())
    for pointer, card in _cards_of(position):
        if card not in left:
            raise Invalid(pointer, f"{card} is not in the pack: give X a power to use jokers.")
        left[card] -= 1
        if left[card] < 0:
            packs = "one pack holds" if rules.decks == 1 else "two packs hold"
            raise Invalid(pointer, f"{card} is used more often than {packs} it.")
    _check_pile_ranks(rules, position.get("pile", ()), position.get("pile_ranks"))
    if "must_play" in position and not _asks(rules, position):
        raise Invalid("/must_play", "The card to beat does not have the power high_or_low.")


def _check_pile_ranks(rules: Rules, pile: Sequence[Card], ranks: Sequence[Rank] | None) -> None:
    if not ranks:
        if any(rank_of(card) in rules.mimics for card in pile):
            raise Invalid("/pile_ranks", "The pile has a mimic card: give each card's rank.")
        return
    if len(ranks) != len(pile):
        raise Invalid("/pile_ranks", f"Give a rank for each of the pile's {len(pile)} cards.")
    for index, (card, rank) in enumerate(zip(pile, ranks, strict=True)):
        allowed = [rank_of(card)]
        if rank_of(card) in rules.mimics:
            # Nobody chose a rank for a start card.
            allowed = [*rules.mimicked, *(allowed if rules.start_card and not index else ())]
        if rank not in allowed:
            raise Invalid(f"/pile_ranks/{index}", f"{card} can count as: {' '.join(allowed)}.")


def _check_seat(
    rules: Rules, pointer: str, seat: Mapping[str, list[Card]], *, drawing: bool
) -> None:
    if not any(seat.values()):
        raise Invalid(pointer, "Every seat needs at least one card.")
    for zone in (Zone.FACE_UP, Zone.FACE_DOWN):
        if len(seat.get(zone, ())) > rules.row_size:
            raise Invalid(f"{pointer}/{zone}", f"At most {rules.row_size} cards can lie here.")
    if drawing and len(seat.get(Zone.HAND, ())) < rules.hand_size:
        raise Invalid(
            f"{pointer}/hand", f"A hand needs at least {rules.hand_size} cards while draw has any."
        )


def _cards_of(position: Position) -> Iterator[tuple[str, Card]]:
    heaps = {
        f"/seats/{number}/{zone}": seat.get(zone, ())
        for number, seat in enumerate(position["seats"])
        for zone in SEAT_ZONES
    }
    heaps |= {f"/{heap}": position.get(heap, ()) for heap in ("pile", "draw")}
    for pointer, cards in heaps.items():
        for index, card in enumerate(cards):
            yield f"{pointer}/{index}", card
