"""The engine is the authority, and the kernel must agree with it under any house rules."""

import os
import random
from dataclasses import replace
from importlib import import_module

import pytest

from games.bots import loading
from tests.system.process import missing

if not loading.is_installed():
    missing("Numba")

import numpy as np

from games.bots import baseline
from games.bots.candidates import candidates
from games.bots.kernel import layout, policy, weights
from games.bots.kernel.encode import encode_heap, encode_move, encode_rules, encode_view
from games.bots.kernel.heaps import BITS
from games.engine.legal import legal_moves
from games.engine.moves import MoveType
from games.engine.rules import Rules
from games.engine.state import Phase
from games.engine.view import see
from tests.games.engine.random_play import play_random_game, reshuffle_unseen
from tests.games.engine.table import Table, at

GAMES = int(os.environ.get("KERNEL_GAMES", "48"))
WEIGHTS = weights.load()
ALWAYS = (
    *("pile", "top", "run", "to_beat", "visible_run", "inverted", "direction"),
    *("hand", "face_up", "face_down_count", "draw_count", "called", "attackers"),
)
WHILE_PLAYING = (
    *("turn", "question", "laid", "matchable", "must_lead_lowest"),
    *("idle_moves", "still_in", "next_place"),
)


@pytest.fixture(scope="module")
def probe(kernel):
    return import_module("tests.system.bots.probe")


@pytest.fixture(scope="module", params=range(GAMES))
def game(request):
    return play_random_game(request.param)


def laid_open(state):
    """The kernel's table with every card in its true place."""
    tables = encode_view(see(state, None, reveal=True))
    table, strength = tables[0], state.rules.strength
    table["draw"][: len(state.draw)] = [strength[card[0]] for card in reversed(state.draw)]
    for seat, player in enumerate(state.players):
        ranks = [strength[card[0]] for card in player.face_down if card]
        table["face_down"][seat, : len(ranks)] = ranks
        if player.matchable:
            table["matcher"], table["matchable"] = seat, encode_heap(state.rules, player.matchable)
    return tables


def fields(tables, names):
    return {name: tables[name].tolist() for name in names}


def make(probe, tables, rules, code):
    places = np.zeros(tables["seats"][0], np.int64)
    probe.make(tables, encode_rules(rules), code, places)
    return places.tolist()


def follow(probe, tables, state, seat, move):
    """Make the engine's move in the kernel."""
    code = encode_move(see(state, seat, moves=False), move)
    if move.type == MoveType.FLIP:
        rank = state.rules.strength[state.players[seat].face_down[move.slot][0]]
        code |= tables["face_down"][0, seat].tolist().index(rank) << layout.KIND_BITS
    tables["mover"] = seat
    return make(probe, tables, state.rules, code)


def leader_if_ready_in_seat_order(before, after):
    again = replace(after, phase=Phase.SETUP, ready=[], dealt_face_up=before.dealt_face_up)
    return Table(again).ready(*after.still_in).turn


def test_the_kernel_reads_every_option():
    through_the_engine = {"powers", "second_powers", "never_on", "also_on", "mimic_ranks"}
    before_or_beside_play = {"start_card", "draws", "auto_pick_up"}
    read = {*layout.PLAIN_OPTIONS, *layout.CHOICES, *through_the_engine, *before_or_beside_play}
    assert read == set(Rules(powers={}).to_dict())


def test_the_kernel_follows_the_engine_move_for_move(probe, game):
    tables = laid_open(game.states[0])
    for before, entry, after in game.steps:
        expected = laid_open(after)
        if entry.move.type == MoveType.RESIGN:  # nobody resigns in a play-out
            tables = expected
            continue
        places = follow(probe, tables, before, entry.seat, entry.move)
        assert places == [place or 0 for place in after.places]
        assert fields(tables, ALWAYS) == fields(expected, ALWAYS)
        if before.phase == Phase.SETUP:
            if after.phase == Phase.PLAYING:
                assert tables["turn"][0] == leader_if_ready_in_seat_order(before, after)
            tables["turn"] = expected["turn"]
        elif after.phase == Phase.PLAYING:
            assert fields(tables, WHILE_PLAYING) == fields(expected, WHILE_PLAYING)


def test_the_kernel_ranks_a_stalemate_as_the_engine_does(probe):
    table = at("classic", hands=["3C 4C 5C", "3D 4D 5D", "3H 4H"])
    state = replace(table.state, idle_moves=199)
    move = table.seen_by(0).legal_moves[0]
    assert follow(probe, laid_open(state), state, 0, move) == Table(state).move(move).places


def movers(state):
    """Whoever may move out of turn, and then the seat on turn."""
    others = [seat for seat in state.still_in if seat != state.turn and legal_moves(state, seat)]
    return [*others, state.turn]


def playing(game):
    return [state for state in game.states if state.phase == Phase.PLAYING]


def turns(game):
    """Every fourth turn, and every opening to move out of turn."""
    for index, state in enumerate(playing(game)):
        for seat in movers(state):
            if seat != state.turn or index % 4 == 0:
                yield state, see(state, seat)


def considered(probe, state, seat, style):
    """The moves that a style considers, each with the policy's score."""
    tables, rules = laid_open(state), encode_rules(state.rules)
    tables["mover"], thoughts = seat, np.zeros(layout.MAX_THOUGHTS, layout.THOUGHT)
    count = probe.list_moves(tables, rules, style, thoughts)
    if count > 1:
        probe.judge(WEIGHTS, tables, rules, thoughts, count)
    return dict(thoughts[["move", "score"]][1 : count + 1].tolist())


def kinds_and_ranks(codes):
    def lowest_rank(heap):
        return ((heap & -heap).bit_length() - 1) // BITS

    return {(code & layout.KIND_MASK, lowest_rank(code >> layout.KIND_BITS)) for code in codes}


def test_the_kernel_asks_everyone_who_may_move(probe, game):
    for state in playing(game):
        tables = laid_open(state)
        probe.find_mover(tables, encode_rules(game.rules))
        for seat in movers(state):
            assert tables["mover"][0] == seat
            make(probe, tables, game.rules, layout.PASS)


def test_every_style_of_play_is_legal_and_the_naive_one_is_the_baseline(probe, game):
    for state, view in turns(game):
        naive, sensible, sharp = (considered(probe, state, view.you, style) for style in range(3))
        legal = {encode_move(view, move) for move in candidates(view)}
        assert list(naive) == [encode_move(view, baseline.choose(view, random.Random(0)))]
        assert {*sensible, *sharp} <= legal
        if not state.question and state.idle_moves < policy.MAX_IDLE_MOVES:
            assert kinds_and_ranks(sharp) == kinds_and_ranks(legal)


def test_the_learned_style_does_not_peek(probe, game):
    rng = random.Random(0)
    for state, view in turns(game):
        twin = reshuffle_unseen(state, view.you, rng)
        first, second = (considered(probe, s, view.you, policy.SHARP) for s in (state, twin))
        assert first == second


def test_a_guess_deals_the_unseen_cards_and_keeps_the_seen(probe, game):
    def counts(heap):
        return [int(heap) >> BITS * rank & 0xF for rank in range(layout.RANKS)]

    for state, view in list(turns(game))[::4]:
        tables, truth = encode_view(view), laid_open(state)[0]
        probe.guess(WEIGHTS, tables, encode_rules(game.rules), view.you, 0)
        table = tables[0]
        assert table["hand"][view.you] == truth["hand"][view.you]
        ranks = list(table["draw"][: len(state.draw)])
        hidden = 0
        for seat, player in enumerate(state.players):
            hand, known = counts(table["hand"][seat]), counts(truth["known"][seat])
            assert sum(hand) == len(player.hand)
            assert all(held >= seen for held, seen in zip(hand, known, strict=True))
            hidden += table["hand"][seat] - truth["known"][seat]
            ranks += list(table["face_down"][seat, : len(player.slots)])
        spare = counts(truth["unseen"] - hidden - sum(1 << BITS * int(rank) for rank in ranks))
        assert sum(spare) == len(state.discarded)
