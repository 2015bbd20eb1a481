"""`seed` and `bot_names`, by which a test or a screenshot can be repeated."""

import pytest

from games.models import Game
from games.queries.verify import faults_of
from tests.games.tables import Table, names, ok, position

SEED = 4503599627370497
BOTS = ["easy", "normal", "easy"]


def course(table):
    """The order of seats, and the first moves with all that they drew."""
    table.all_ready()
    table.play_while(lambda game: game.version < 30)
    moves = [(entry["seat"], entry["move"], entry["events"]) for entry in table.log()]
    return names(table.view()), table.row.deck, moves


@pytest.mark.parametrize("seed", [0, SEED])
def test_a_seed_repeats_the_deal_the_seats_and_the_bots_choices(ada, seed):
    first, again, other = (course(Table(ada, bots=BOTS, seed=it)) for it in (seed, seed, seed + 1))
    assert first == again
    assert first[1] != other[1]


def test_the_seed_decides_the_order_of_seats(ada):
    assert len({Table(ada, bots=BOTS, seed=seed).view()["you"] for seed in range(8)}) > 1


def test_a_seed_repeats_the_bots_choices_from_a_position(ada):
    start = position("3C 3D 3H", "4C 5C 6C 7C 8C 9C JC QC KC", turn=1)

    def first_move(seed):
        table = Table(ada, bots=["easy"], position=start, seed=seed)
        table.settle()
        return table.view()["pile"]

    moves = [first_move(seed) for seed in range(5)]
    assert moves == [first_move(seed) for seed in range(5)]
    assert len(set(map(tuple, moves))) > 1


def test_everyone_sees_that_it_is_practice_and_nobody_sees_the_seed(ada, bob, cy):
    table = Table(ada, seed=SEED, public=True)
    answers = [bob.get(f"/invites/{table.code}"), table.join(bob), cy.get(table.path)]
    assert [ok(answer)["practice"] for answer in answers] == [True] * 3
    assert table.view(bob)["deck_hash"] is None
    answers += [cy.get("/tables"), bob.get("/games"), bob.get("/me/export")]
    assert not any(str(SEED).encode() in answer.getvalue() for answer in answers)


def test_it_counts_for_nothing_and_its_record_claims_no_fair_deal(ada, bob):
    table = Table(ada, bob, seed=SEED)
    table.all_ready()
    ok(table.begin().move(bob, "resign"))
    assert not table.view()["void"]
    assert {row["games"] for row in ok(ada.get(f"/users/{ada.id}"))["rule_sets"]} == {0}
    assert ok(ada.get(f"{table.path}/export"))["salt"] is None
    assert faults_of(table.row) == []


def test_a_rematch_keeps_the_seed_and_is_practice_too(ada):
    table = Table(ada, bots=["easy"], seed=SEED)
    ok(table.move(ada, "resign"))
    rematch = Table.of(ok(ada.post(f"{table.path}/rematch")), ada)
    assert rematch.view()["practice"]
    assert rematch.row.deck == table.row.deck


def test_bots_keep_their_names_through_the_lobby_and_a_rematch(ada):
    table = Table(ada, players=4, bots=["easy", "normal"], bot_names=["Zed", "Åse"])
    assert names(table.view()) == ["Ada", None, "Zed", "Åse"]
    dealt = ok(ada.post(f"{table.path}/start", {"fill_with": "easy"}))
    ok(table.move(ada, "resign"))
    for view in dealt, ok(ada.post(f"{table.path}/rematch")):
        levels = {seat["name"]: seat["bot"] for seat in view["seats"]}
        assert levels == {"Ada": None, "Zed": "easy", "Åse": "normal", "Bot 3": "easy"}
        assert not view["practice"]


@pytest.mark.parametrize(
    ("body", "pointer", "code"),
    [
        ({"seed": 0, "rated": True}, "/seed", "not_allowed"),
        ({"seed": -1}, "/seed", "min_value"),
        ({"seed": 2**53}, "/seed", "max_value"),
        ({"seed": 1.5}, "/seed", "invalid"),
        ({"bot_names": ["Zed"]}, "/bot_names", "wrong_count"),
        ({"bots": BOTS, "bot_names": ["Zed"]}, "/bot_names", "wrong_count"),
        ({"bots": ["easy"], "bot_names": [" "]}, "/bot_names/0", "blank"),
        ({"bots": ["easy"], "bot_names": ["Z" * 41]}, "/bot_names/0", "max_length"),
        ({"bots": ["easy"], "bot_names": ["Z\u202eed"]}, "/bot_names/0", "unprintable"),
    ],
)
def test_a_bad_seed_or_name_opens_no_table(ada, body, pointer, code):
    [error] = ada.post("/games", body).json()["errors"]
    assert (error["pointer"], error["code"]) == (pointer, code)
    assert not Game.objects.exists()
