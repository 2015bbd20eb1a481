"""A compiled copy of `games.engine.play`, for moves that are known to be legal."""

from games.bots.kernel.heaps import Heap, heap_of, only, size, weakest, without
from games.bots.kernel.jit import jit
from games.bots.kernel.layout import (
    CHANCE,
    FLIP,
    HIGH_OR_LOW,
    HIGHER,
    KIND_BITS,
    KIND_MASK,
    LAY,
    LOWER,
    NEXT_PLAYER,
    NO_RANK,
    PASS,
    PILE,
    RANK,
    SAME,
    VICTIM,
    RulesRecord,
    Table,
)
from games.bots.kernel.legal import cut_in_cards, fitting, makes_four
from games.engine.rules import STALEMATE_MOVES

_OPEN = -1  # In place of an answer, where the player has a choice.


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
def make(table: Table, rules: RulesRecord, move: int) -> None:
    """Make the mover's move, in a game that has started."""
    seat, kind, argument = table.mover, move & KIND_MASK, move >> KIND_BITS
    if kind == PASS:
        find_mover(table, rules, seat + 1)
        return
    table.idle_moves += 1
    answer, laid = argument, 0
    if not table.question:
        table.matchable = 0
        if kind == LAY:
            laid = argument
            _take(table, seat, laid)
        elif kind == FLIP:
            laid = _try(table, rules, seat, _take_face_down(table, seat, argument))
        elif kind == CHANCE:
            laid = _try(table, rules, seat, _take_from_draw(table))
        else:
            _take_face_up(table, seat, argument)
            table.known[seat] += argument
            _pick_up(table, rules, seat, argument)
        if laid:
            answer = _lay(table, rules, seat, laid)
    # All is inlined, so calling this from one place only keeps the compile short.
    while table.question and answer != _OPEN:
        answer = _answer(table, rules, seat, answer)
    find_mover(table, rules, 0)


@jit
def natural_call(rules: RulesRecord, rank: int) -> int:
    """The call that leaves the fewest ranks that fit."""
    return HIGHER if 2 * rank >= rules.order_size else LOWER


@jit
def find_mover(table: Table, rules: RulesRecord, first: int) -> None:
    """Those who may move out of turn are asked in seat order, before the seat on turn."""
    table.mover = table.turn
    if table.matchable or rules.cut_in:
        for seat in range(first, table.seats):
            may_match = table.matchable and seat == table.matcher
            if seat != table.turn and (may_match or cut_in_cards(table, rules, seat)):
                table.mover = seat
                return


@jit
def _take(table: Table, seat: int, cards: Heap) -> None:
    """Cards come from the hand, and those that it lacks from the face-up row."""
    while cards:
        rank = weakest(cards)
        wanted = only(cards, rank)
        from_hand = min(wanted, only(table.hand[seat], rank))
        known = min(from_hand, only(table.known[seat], rank))
        table.hand[seat] -= from_hand
        table.known[seat] -= known
        table.unseen -= from_hand - known
        _take_face_up(table, seat, wanted - from_hand)
        cards -= wanted


@jit
def _take_face_up(table: Table, seat: int, cards: Heap) -> None:
    if cards:
        table.face_up[seat] -= cards
        table.idle_moves = 0


@jit
def _take_face_down(table: Table, seat: int, index: int) -> Heap:
    card = heap_of(int(table.face_down[seat, index]), 1)
    table.face_down_count[seat] -= 1
    table.face_down[seat, index] = table.face_down[seat, table.face_down_count[seat]]
    table.idle_moves = 0
    return card


@jit
def _take_from_draw(table: Table) -> Heap:
    table.draw_count -= 1
    table.idle_moves = 0
    return heap_of(int(table.draw[table.draw_count]), 1)


@jit
def _try(table: Table, rules: RulesRecord, seat: int, card: Heap) -> Heap:
    """Return a blind card if it fits. Otherwise pick it up with the pile, and return 0."""
    if fitting(table, rules, card):
        table.unseen -= card
        return card
    if rules.reveal_failed_flip:
        table.unseen -= card
        table.known[seat] += card
    _pick_up(table, rules, seat, card)
    return 0


@jit
def _lay(table: Table, rules: RulesRecord, seat: int, cards: Heap) -> int:
    """Leave a question, and return its answer if there is only one. Every card asks its rank."""
    table.must_lead_lowest = 0
    drawn = _draw(table, rules, seat)
    if rules.avenges[weakest(cards)]:
        table.idle_moves = 0
        if table.pile:
            table.question = VICTIM
        else:
            _go_out_if_done(table, seat)
            table.turn = next_after(table, seat)
        return _only_opponent(table, seat)
    table.pile += cards
    table.laid, table.question = cards, RANK
    if rules.match_drawn:
        table.matcher, table.matchable = seat, drawn
    ranks = cards & ~rules.mimics or fitting(table, rules, rules.mimicked)
    return _OPEN if without(ranks, weakest(ranks)) else weakest(ranks)


@jit
def _answer(table: Table, rules: RulesRecord, seat: int, answer: int) -> int:
    """The answer may lead to another question, whose only answer is then returned."""
    question, table.question = table.question, 0
    if question == VICTIM:
        _go_out_if_done(table, seat)
        _pick_up(table, rules, answer, 0)
        return _OPEN
    count, matching = size(table.laid), seat != table.turn  # A cut-in burns the pile.
    if question == RANK:
        burns = rules.burns[answer] or makes_four(table, rules, answer, count)
        _count_as(table, rules, answer, count)
        if burns:
            _go_out_if_done(table, seat)
            _clear_pile(table, rules)
            table.idle_moves = table.laid = table.matchable = 0
            _give_turn(table, seat, rules.after_burn == SAME)
            return _OPEN
        if rules.calls[answer] and not matching:
            table.question, table.called = HIGH_OR_LOW, 0
            return _OPEN
        if rules.names_next[answer] and not matching:
            table.direction *= -1 if rules.reverses[answer] else 1
            table.question = NEXT_PLAYER
            return _only_opponent(table, seat)
    elif question == HIGH_OR_LOW:
        table.called = answer
    _go_out_if_done(table, seat)
    if question == NEXT_PLAYER:
        table.turn = answer
    else:
        _act(table, rules, seat, count, matching)
    table.laid = 0
    table.matchable = only(table.matchable, table.top) if table.turn != seat else 0
    return _OPEN


@jit
def _act(table: Table, rules: RulesRecord, seat: int, count: int, matching: bool) -> None:
    rank = repeated = table.top
    if rules.invisible_repeats and table.to_beat != NO_RANK:
        repeated = table.to_beat
    if not matching:
        if rules.reverses[rank] or rules.reverses[repeated]:
            table.direction = -table.direction
        if rules.inverts[rank]:
            table.inverted ^= 1
        _give_turn(table, seat, rules.goes_again[rank] != 0)
    if rules.skips[rank] or rules.skips[repeated]:
        for _ in range(count if rules.skips_stack else 1 - matching):
            table.turn = next_after(table, table.turn)


@jit
def _only_opponent(table: Table, seat: int) -> int:
    return next_after(table, seat) if table.still_in == 2 else _OPEN


@jit
def _count_as(table: Table, rules: RulesRecord, rank: int, count: int) -> None:
    table.run = table.run + count if rank == table.top else count
    table.top = rank
    if not rules.see_through[rank]:
        table.visible_run = table.visible_run + count if rank == table.to_beat else count
        table.to_beat = rank
        table.attackers = table.attackers + table.laid if rules.attacks[rank] else 0


@jit
def _give_turn(table: Table, seat: int, keeps_it: bool) -> None:
    table.turn = seat if keeps_it and not table.place[seat] else next_after(table, seat)


@jit
def _pick_up(table: Table, rules: RulesRecord, seat: int, own: Heap) -> None:
    """`own` are the player's cards that go into their hand with the pile."""
    pile = table.pile - table.attackers
    if table.attackers:
        table.idle_moves = 0
    table.hand[seat] += pile + own
    table.known[seat] += pile
    _clear_pile(table, rules)
    _give_turn(table, seat, rules.after_pick_up == SAME and pile + own != 0)


@jit
def _clear_pile(table: Table, rules: RulesRecord) -> None:
    table.pile = table.run = table.visible_run = table.attackers = table.called = 0
    table.top = table.to_beat = NO_RANK
    if rules.invert_lasts == PILE:
        table.inverted = 0


@jit
def _draw(table: Table, rules: RulesRecord, seat: int) -> Heap:
    drawn = 0
    if table.draw_count:
        for _ in range(min(rules.hand_size - size(table.hand[seat]), table.draw_count)):
            drawn += _take_from_draw(table)
        table.hand[seat] += drawn
    return drawn


@jit
def _go_out_if_done(table: Table, seat: int) -> None:
    if not (table.hand[seat] or table.face_up[seat] or table.face_down_count[seat]):
        table.place[seat] = table.next_place
        table.next_place += 1
        table.still_in -= 1
        table.idle_moves = 0
