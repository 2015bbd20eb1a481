"""A compiled copy of `games.engine.play`, for moves that are known to be legal."""

from games.bots.kernel.heaps import Heap, count_of, heap_of, size, weakest
from games.bots.kernel.jit import jit
from games.bots.kernel.layout import (
    FLIP,
    KIND_BITS,
    KIND_MASK,
    LAY,
    NO_RANK,
    PASS,
    PICK_UP,
    RulesRecord,
    Table,
)
from games.engine.rules import HAND_SIZE, RUN_THAT_BURNS, STALEMATE_MOVES


@jit
def mover(table: Table) -> int:
    """The seat that moves next. A seat that may match goes before the one on turn."""
    seat: int = table.matcher if table.matchable else table.turn
    return seat


@jit
def playable(table: Table, seat: int) -> Heap:
    heap: Heap = table.hand[seat] or table.face_up[seat]
    return heap


@jit
def fitting(table: Table, rules: RulesRecord, heap: Heap) -> Heap:
    mask: Heap = rules.fits[table.inverted, table.to_beat]
    return heap & mask


@jit
def card_count(table: Table, seat: int) -> int:
    return size(table.hand[seat] + table.face_up[seat]) + int(table.face_down_count[seat])


@jit
def next_after(table: Table, seat: int) -> int:
    while True:
        seat += table.direction
        if seat == table.seats:
            seat = 0
        elif seat < 0:
            seat = table.seats - 1
        if not table.place[seat]:
            return seat


@jit
def is_over(table: Table) -> bool:
    return bool(table.still_in == 1 or table.idle_moves >= STALEMATE_MOVES)


@jit
def final_place(table: Table, seat: int) -> int:
    """The place of a seat that is out, or of any seat once the game is over."""
    if table.place[seat]:
        return int(table.place[seat])
    place: int = table.next_place
    for other in range(table.seats):
        if not table.place[other]:
            place += (card_count(table, other), other) < (card_count(table, seat), seat)
    return place


@jit
def get_ready(table: Table, seat: int, face_up: Heap) -> None:
    table.hand[seat] += table.face_up[seat] - face_up
    table.known[seat] = 0
    before = table.face_up[seat]
    for rank in range(NO_RANK):
        taken = count_of(before, rank) - count_of(face_up, rank)
        table.known[seat] += heap_of(rank, max(taken, 0))
        table.unseen -= heap_of(rank, max(-taken, 0))
    table.face_up[seat] = face_up
    table.choosing[seat] = False


@jit
def start(table: Table, rules: RulesRecord) -> None:
    """Name the leader. A view does not say who was ready first, so a tie goes by seat."""
    lowest = NO_RANK + 1
    for seat in range(table.seats):
        plain = table.hand[seat] & ~rules.wild
        rank = weakest(plain) if plain and rules.lowest_card_leads else NO_RANK
        if not table.place[seat] and rank < lowest:
            table.turn, lowest = seat, rank


@jit
def make(table: Table, rules: RulesRecord, move: int) -> None:
    """Make the mover's move, in a game that has started."""
    seat, matching = mover(table), table.matchable != 0
    kind, argument = move & KIND_MASK, move >> KIND_BITS
    table.matchable = 0
    if kind == PASS:
        return
    table.idle_moves += 1
    laid = 0
    if kind == LAY:
        laid = argument
        _take(table, seat, laid)
    elif kind == FLIP:
        laid = _flip(table, rules, seat, argument)
    elif kind == PICK_UP:
        _pick_up(table, rules, seat)
    else:
        _target(table, rules, seat, argument)
    if laid:
        _lay(table, rules, seat, laid, matching)


@jit
def _take(table: Table, seat: int, cards: Heap) -> None:
    if table.hand[seat]:
        rank = weakest(cards)
        known = min(cards, heap_of(rank, count_of(table.known[seat], rank)))
        table.hand[seat] -= cards
        table.known[seat] -= known
        table.unseen -= cards - known
    else:
        table.face_up[seat] -= cards
        table.idle_moves = 0


@jit
def _flip(table: Table, rules: RulesRecord, seat: int, index: int) -> Heap:
    """Return the flipped card if it fits. Otherwise pick it up with the pile, and return 0."""
    card = heap_of(int(table.face_down[seat, index]), 1)
    table.face_down_count[seat] -= 1
    table.face_down[seat, index] = table.face_down[seat, table.face_down_count[seat]]
    table.idle_moves = 0
    if fitting(table, rules, card):
        table.unseen -= card
        return card
    if rules.reveal_failed_flip:
        table.unseen -= card
        table.known[seat] += card
    table.hand[seat] += card
    _pick_up(table, rules, seat)
    return 0


@jit
def _lay(table: Table, rules: RulesRecord, seat: int, cards: Heap, matching: bool) -> None:
    rank = weakest(cards)
    count = count_of(cards, rank)
    drawn = _draw(table, seat)
    if rules.avenges[rank]:
        _avenge(table, rules, seat)
        return
    table.pile += cards
    table.run = table.run + count if rank == table.top else count
    table.top = rank
    if not rules.see_through[rank]:
        table.to_beat = rank
    _go_out_if_done(table, seat)
    if rules.burns[rank] or table.run >= RUN_THAT_BURNS:
        _clear_pile(table, rules)
        table.idle_moves = 0
        table.turn = next_after(table, seat) if table.place[seat] else seat
        return
    if not matching:
        if rules.reverses[rank]:
            table.direction = -table.direction
        if rules.inverts[rank]:
            table.inverted ^= 1
        table.turn = next_after(table, seat)
    if rules.skips[rank]:
        for _ in range(count if rules.skips_stack else 1 - matching):
            table.turn = next_after(table, table.turn)
    if rules.match_drawn and table.turn != seat:
        table.matcher, table.matchable = seat, heap_of(rank, count_of(drawn, rank))


@jit
def _avenge(table: Table, rules: RulesRecord, seat: int) -> None:
    table.idle_moves = 0
    if not table.pile:
        _go_out_if_done(table, seat)
        table.turn = next_after(table, seat)
    elif table.still_in == 2:
        _target(table, rules, seat, next_after(table, seat))
    else:
        table.targeting = 1


@jit
def _target(table: Table, rules: RulesRecord, seat: int, target: int) -> None:
    table.targeting = 0
    _go_out_if_done(table, seat)
    _pick_up(table, rules, target)


@jit
def _pick_up(table: Table, rules: RulesRecord, seat: int) -> None:
    table.hand[seat] += table.pile
    table.known[seat] += table.pile
    _clear_pile(table, rules)
    table.turn = next_after(table, seat)


@jit
def _clear_pile(table: Table, rules: RulesRecord) -> None:
    table.pile, table.run, table.top, table.to_beat = 0, 0, NO_RANK, NO_RANK
    if rules.invert_ends_with_pile:
        table.inverted = 0


@jit
def _draw(table: Table, seat: int) -> Heap:
    drawn = 0
    if table.draw_count:
        for _ in range(min(HAND_SIZE - size(table.hand[seat]), table.draw_count)):
            table.draw_count -= 1
            drawn += heap_of(int(table.draw[table.draw_count]), 1)
            table.idle_moves = 0
        table.hand[seat] += drawn
    return drawn


@jit
def _go_out_if_done(table: Table, seat: int) -> None:
    if not (table.hand[seat] or table.face_up[seat] or table.face_down_count[seat]):
        table.place[seat] = table.next_place
        table.next_place += 1
        table.still_in -= 1
        table.idle_moves = 0
