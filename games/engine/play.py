from collections.abc import Sequence
from typing import Any

from games.engine.cards import Card, Rank, missing, rank_of
from games.engine.deal import start_play
from games.engine.events import Event, EventType
from games.engine.legal import check
from games.engine.moves import ANSWERS, Move, MoveType
from games.engine.pile import MustPlay, attackers, card_to_beat, makes_four, rank_laid
from games.engine.powers import Traits, combine
from games.engine.questions import answers
from games.engine.rules import STALEMATE_MOVES, InvertLasts, Leads
from games.engine.state import End, Phase, Question, State, Zone


def apply(state: State, seat: int, move: Move) -> tuple[State, list[Event]]:
    """Return the new state and the events, or raise `IllegalMove`. `state` is not modified."""
    check(state, seat, move)
    play = _Play(state.copy(), seat)
    play.make(move)
    stuck = state.phase == Phase.PLAYING and _progress(state) == _progress(play.state)
    play.state.idle_moves = state.idle_moves + 1 if stuck else 0
    play.finish_if_over()
    return play.state, play.events


def _progress(state: State) -> tuple[int, ...]:
    """Counts that only change towards the end. A move that changes none counts as idle."""
    on_the_table = sum(len(player.face_up) + len(player.slots) for player in state.players)
    return len(state.draw), on_the_table, len(state.burned), len(state.still_in)


class _Play:
    """Applies one legal move to a state, and collects its events."""

    def __init__(self, state: State, seat: int) -> None:
        self.state = state
        self.rules = state.rules
        self.seat = seat
        self.player = state.players[seat]
        self.events: list[Event] = []

    def make(self, move: Move) -> None:
        if move.type in ANSWERS:
            self._answer(move)
            return
        for player in self.state.players:
            player.matchable = []
        match move:
            case Move(MoveType.READY):
                self._ready(list(move.face_up or self.player.face_up))
            case Move(MoveType.PLAY | MoveType.MATCH | MoveType.CUT_IN):
                self._play(move.cards, matching=move.type == MoveType.MATCH)
            case Move(MoveType.FLIP, slot=int(slot)):
                self._flip(slot)
            case Move(MoveType.CHANCE):
                self._turn_over(self.state.draw.pop(0), Zone.DRAW, EventType.CHANCE_FAILED)
            case Move(MoveType.PICK_UP):
                self._choose_to_pick_up(move.cards)
            case Move(MoveType.RESIGN):
                self._resign()

    def finish_if_over(self) -> None:
        state = self.state
        left = state.still_in
        if len(left) > 1 and state.idle_moves < STALEMATE_MOVES:
            return
        left.sort(key=lambda seat: state.players[seat].card_count)
        for seat, place in zip(left, state.open_places, strict=True):
            state.players[seat].place = place
        state.end = End.STALEMATE if len(left) > 1 else End.PLAYED_OUT
        state.phase, state.turn, state.question = Phase.FINISHED, None, None
        self._emit(EventType.FINISHED, seat=state.loser)

    def _ready(self, face_up: list[Card]) -> None:
        player = self.player
        player.known = missing(player.face_up, face_up)
        player.hand = missing(player.hand + player.face_up, face_up)
        player.face_up = face_up
        self.state.ready.append(self.seat)
        self._emit(EventType.READY, seat=self.seat, cards=tuple(face_up))
        self._start_if_all_ready()

    def _start_if_all_ready(self) -> None:
        state = self.state
        if not state.waiting_for and len(state.still_in) > 1:
            start_play(state)
            self._emit(EventType.STARTED, seat=state.turn)

    def _play(self, cards: tuple[Card, ...], *, matching: bool) -> None:
        player = self.player
        face_up = tuple(missing(cards, player.hand))
        if hand := tuple(missing(cards, face_up)):
            self._emit(EventType.PLAYED, seat=self.seat, cards=hand, zone=Zone.HAND)
            player.hand = missing(player.hand, hand)
            player.known = missing(player.known, hand)
        if face_up:
            self._emit(EventType.PLAYED, seat=self.seat, cards=face_up, zone=Zone.FACE_UP)
            player.face_up = missing(player.face_up, face_up)
        self.state.must_lead_lowest = False
        self._lay(hand + face_up, matching=matching)

    def _flip(self, slot: int) -> None:
        card, self.player.face_down[slot] = self.player.face_down[slot], None
        assert card is not None
        self._turn_over(card, Zone.FACE_DOWN, EventType.FLIP_FAILED, slot)

    def _turn_over(
        self, card: Card, zone: Zone, failure: EventType, slot: int | None = None
    ) -> None:
        """Play a card that nobody has seen, or take it with the pile if it does not fit."""
        if self.state.takes(card):
            self._emit(EventType.PLAYED, seat=self.seat, cards=(card,), zone=zone, slot=slot)
            self._lay((card,))
            return
        shown, secret = ((card,), ()) if self.rules.reveal_failed_flip else ((), (card,))
        self._emit(failure, seat=self.seat, slot=slot, cards=shown, secret=secret)
        self._pick_up(self.seat, "flip", shown, secret)

    def _choose_to_pick_up(self, face_up: tuple[Card, ...]) -> None:
        self.player.face_up = missing(self.player.face_up, face_up)
        self._pick_up(self.seat, "choice", face_up)

    def _lay(self, cards: tuple[Card, ...], *, matching: bool = False) -> None:
        if self.rules.traits_of(cards[0]).avenges:
            self._avenge(cards)
            return
        self.state.pile += cards
        self.state.laid = len(cards)
        drawn = self._draw()
        if self.rules.match_drawn:
            self.player.matchable = list(drawn)  # `_end_play` keeps those of the right rank.
        if rank := rank_laid(self.rules, cards):
            self._land(rank, matching=matching)
        else:
            self._ask(Question.RANK)

    def _land(self, rank: Rank, *, matching: bool = False) -> None:
        """The cards that were laid now count as this rank."""
        state, traits = self.state, self._traits_now(rank)
        if self.rules.mimics:
            state.counts_as += (rank,) * state.laid
        if traits.burns or makes_four(self.rules, state.counted_pile, state.laid):
            self._go_out_if_done()
            self._burn("power" if traits.burns else "four_of_a_kind")
            state.laid, self.player.matchable = 0, []
        elif matching:
            self._go_out_if_done()
            if traits.skips and self.rules.skips_stack:
                self._skip(state.laid)
            self._end_play()
        elif traits.calls:
            state.called = None
            self._ask(Question.HIGH_OR_LOW)
        elif traits.names_next:
            self._reverse_if(traits)
            self._ask(Question.NEXT_PLAYER)
        else:
            self._act(traits)

    def _traits_now(self, rank: Rank) -> Traits:
        traits = self.rules.traits_of(rank)
        if not (traits.see_through and self.rules.invisible_repeats):
            return traits
        beneath = self.rules.traits_of(card_to_beat(self.rules, self.state.counted_pile) or rank)
        return combine(traits, Traits(skips=beneath.skips, reverses=beneath.reverses))

    def _act(self, traits: Traits) -> None:
        self._go_out_if_done()
        self._reverse_if(traits)
        if traits.inverts:
            self._invert()
        self._keep_or_pass_turn(self.seat, keep=traits.goes_again)
        if traits.skips:
            self._skip(self.state.laid if self.rules.skips_stack else 1)
        self._end_play()

    def _end_play(self) -> None:
        self.state.laid = 0
        if drawn := self.player.matchable:
            rank, moves_again = rank_of(self.state.counted_pile[-1]), self.state.turn == self.seat
            self.player.matchable = [] if moves_again else [it for it in drawn if it[0] == rank]

    def _ask(self, question: Question) -> None:
        self.state.question = question
        first, *others = answers(self.state)
        if not others:
            self._answer(first)

    def _answer(self, move: Move) -> None:
        state, question = self.state, self.state.question
        state.question = None
        if move.seat is None:
            self._emit(EventType.CHOSE, seat=self.seat, rank=move.rank, must_play=move.must_play)
        else:
            self._emit(EventType.TARGETED, seat=move.seat)
        match question, move:
            case Question.RANK, Move(rank=str(rank)):
                self._land(rank)
            case Question.HIGH_OR_LOW, Move(must_play=str(called)):
                state.called = MustPlay(called)
                self._act(self.rules.traits_of(state.counted_pile[-1]))
            case Question.NEXT_PLAYER, Move(seat=int(target)):
                self._go_out_if_done()
                state.turn = target
                self._end_play()
            case Question.VICTIM, Move(seat=int(target)):
                self._pick_up(target, "vengeance")
                self._go_out_if_done()
                if state.turn not in state.still_in:  # It had come back to the avenger.
                    self._pass_turn_from(self.seat)

    def _reverse_if(self, traits: Traits) -> None:
        if traits.reverses:
            self.state.direction = -self.state.direction
            self._emit(EventType.REVERSED, direction=self.state.direction)

    def _skip(self, players: int) -> None:
        if len(self.state.still_in) == 1:
            return
        for _ in range(players):
            skipped = self.state.turn
            assert skipped is not None
            self._emit(EventType.SKIPPED, seat=skipped)
            self._pass_turn_from(skipped)

    def _invert(self) -> None:
        self.state.inverted = not self.state.inverted
        self._emit(EventType.INVERTED, on=self.state.inverted)

    def _burn(self, reason: str) -> None:
        self.state.burned += self.state.pile
        self._emit(EventType.BURNED, cards=tuple(self.state.pile), reason=reason)
        self._clear_pile()
        self._keep_or_pass_turn(self.seat, keep=self.rules.after_burn == Leads.SAME)

    def _avenge(self, cards: tuple[Card, ...]) -> None:
        state = self.state
        state.burned += cards
        self._emit(EventType.BURNED, cards=cards, reason="vengeance")
        self._draw()
        if not state.pile:
            self._go_out_if_done()
            self._pass_turn_from(self.seat)
        else:
            self._ask(Question.VICTIM)

    def _pick_up(
        self, seat: int, reason: str, shown: Sequence[Card] = (), secret: Sequence[Card] = ()
    ) -> None:
        """`shown` and `secret` are the player's own cards that go into their hand with the pile."""
        player, pile = self.state.players[seat], (*self._without_attackers(), *shown)
        player.hand += [*pile, *secret]
        player.known += pile
        if count := len(pile) + len(secret):
            taken = {"count": count, "cards": pile, "secret": secret, "reason": reason}
            self._emit(EventType.PICKED_UP, seat=seat, **taken)
        self._clear_pile()
        self._keep_or_pass_turn(seat, keep=count > 0 and self.rules.after_pick_up == Leads.SAME)

    def _without_attackers(self) -> list[Card]:
        pile, leaving = self.state.pile, attackers(self.rules, self.state.counted_pile)
        if cards := tuple(pile[index] for index in leaving):
            self.state.burned += cards
            self._emit(EventType.BURNED, cards=cards, reason="attack")
        return [card for index, card in enumerate(pile) if index not in leaving]

    def _clear_pile(self) -> None:
        self.state.pile, self.state.counts_as, self.state.called = [], (), None
        if self.state.inverted and self.rules.invert_lasts == InvertLasts.PILE:
            self._invert()

    def _draw(self) -> tuple[Card, ...]:
        drawn = tuple(self.state.draw[: max(self.rules.hand_size - len(self.player.hand), 0)])
        if drawn:
            del self.state.draw[: len(drawn)]
            self.player.hand += drawn
            self._emit(EventType.DREW, seat=self.seat, count=len(drawn), secret=drawn)
        return drawn

    def _go_out_if_done(self) -> None:
        if not self.player.card_count:
            self.player.place = self.state.open_places[0]
            self._emit(EventType.WENT_OUT, seat=self.seat, place=self.player.place)

    def _resign(self) -> None:
        state, player = self.state, self.player
        player.place = state.open_places[-1]
        state.burned += player.face_up + self.rules.weakest_first(player.known)
        state.discarded += missing(player.hand, player.known)
        state.discarded += [card for card in player.face_down if card]
        player.hand, player.known, player.face_up, player.face_down = [], [], [], []
        self._emit(EventType.RESIGNED, seat=self.seat)
        if state.phase == Phase.SETUP:
            self._start_if_all_ready()
        elif state.turn == self.seat:
            self._drop_question()
            self._pass_turn_from(self.seat)

    def _drop_question(self) -> None:
        """The cards stay, and do not act. Mimic cards take the weakest rank that fits."""
        state = self.state
        if state.question == Question.RANK and (rank := answers(state)[0].rank):
            state.counts_as += (rank,) * state.laid
            if self.rules.traits_of(rank).calls:
                state.called = None
            self._emit(EventType.CHOSE, seat=self.seat, rank=rank)
        state.question, state.laid = None, 0

    def _keep_or_pass_turn(self, seat: int, *, keep: bool) -> None:
        """A player who has gone out cannot keep the turn."""
        if keep and self.state.players[seat].place is None:
            self.state.turn = seat
        else:
            self._pass_turn_from(seat)

    def _pass_turn_from(self, seat: int) -> None:
        self.state.turn = self.state.next_after(seat)

    def _emit(self, kind: EventType, **details: Any) -> None:
        self.events.append(Event(kind, **details))
