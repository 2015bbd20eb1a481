"""The engine is the authority, and the kernel must agree with it under any house rules."""

import random
from dataclasses import replace
from importlib import import_module

import pytest

from games.bots import loading
from tests.system.process import missing

if not loading.is_installed():
    missing("Numba")

from games.bots import baseline
from games.bots.candidates import candidates
from games.bots.kernel import layout, policy, weights
from games.bots.kernel.encode import encode_heap, encode_move, encode_rules, encode_view
from games.bots.kernel.heaps import BITS
from games.engine.moves import MoveType
from games.engine.state import Phase
from games.engine.view import see
from tests.games.engine.random_play import random_game, reshuffle_unseen
from tests.games.engine.table import Table, at

WEIGHTS = weights.load()
ALWAYS = ("pile", "top", "run", "to_beat", "inverted", "direction", "hand", "face_up", "draw_count")
WHILE_PLAYING = ("turn", "targeting", "matchable", "idle_moves", "still_in", "next_place")


@pytest.fixture(scope="module")
def probe(kernel):
    return import_module("tests.system.bots.probe")


@pytest.fixture(params=range(48))
def game(request):
    return random_game(request.param)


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


def follow(probe, tables, state, seat, move):
    """Make the engine's move in the kernel."""
    rules, code = encode_rules(state.rules), encode_move(see(state, seat, moves=False), move)
    if move.type != MoveType.MATCH and tables["matchable"][0]:
        probe.make(tables, rules, seat, layout.PASS)
    if move.type == MoveType.FLIP:
        rank = state.rules.strength[state.players[seat].face_down[move.slot][0]]
        code |= tables["face_down"][0, seat].tolist().index(rank) << layout.KIND_BITS
    return probe.make(tables, rules, seat, code)[: len(state.players)].tolist()


def leader_if_ready_in_seat_order(state):
    return Table(replace(state, phase=Phase.SETUP, ready=[])).ready(*state.still_in).turn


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
                assert tables["turn"][0] == leader_if_ready_in_seat_order(after)
            tables["turn"] = expected["turn"]
        elif after.phase == Phase.PLAYING:
            assert fields(tables, WHILE_PLAYING) == fields(expected, WHILE_PLAYING)


def test_the_kernel_ranks_a_stalemate_as_the_engine_does(probe):
    table = at("classic", hands=["3C 4C 5C", "3D 4D 5D", "3H 4H"])
    state = replace(table.state, idle_moves=199)
    move = table.seen_by(0).legal_moves[0]
    assert follow(probe, laid_open(state), state, 0, move) == Table(state).move(move).places


def turns(game):
    for state in game.states[::4]:
        if state.phase == Phase.PLAYING:
            matchers = [seat for seat, player in enumerate(state.players) if player.matchable]
            yield state, see(state, (*matchers, state.turn)[0])


def test_every_style_of_play_is_legal_and_the_naive_one_is_the_baseline(probe, game):
    rules = encode_rules(game.rules)
    for state, view in turns(game):
        tables = laid_open(state)
        naive, *others = (probe.choose(WEIGHTS, tables, rules, style) for style in range(3))
        assert naive == encode_move(view, baseline.choose(view, random.Random(0)))
        assert set(others) <= {encode_move(view, move) for move in candidates(view)}


def test_the_learned_style_does_not_peek(probe, game):
    rng, rules = random.Random(0), encode_rules(game.rules)
    for state, view in turns(game):
        twin = reshuffle_unseen(state, view.you, rng)
        moves = {probe.choose(WEIGHTS, laid_open(s), rules, policy.SHARP) for s in (state, twin)}
        assert len(moves) == 1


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
