import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.client import refusal
from tests.games.tables import Table, every_page, ok, position, seat


@pytest.fixture
def table(ada, bob):
    start = position(seat("3C 8C 8D 9C", "KD", "AD"), "9D JD QD", pile="7S")
    return Table(ada, bob, position=start)


@pytest.mark.parametrize("rule_set", ["classic", "wild", "royal"])
def test_friends_and_a_bot_play_to_the_end_and_the_log_rebuilds_it(ada, bob, rule_set):
    table = Table(ada, bob, bots=["normal"], rule_set=rule_set)
    view = table.play_out()
    assert sorted(s["place"] for s in view["seats"]) == [1, 2, 3]
    game = table.row
    snapshot = game.first_snapshot()
    for row in game.moves.all():
        entry = row.entry
        snapshot = snapshot.after(entry.seat, entry.move, entry.source, entry.at)
        assert snapshot.last == entry
    assert snapshot == game.snapshot
    assert [taken.place for taken in game.seated] == snapshot.state.places


def test_cards_are_read_leniently_and_written_one_way(table, ada):
    view = ok(table.move(ada, "play", cards=[" 8d ", "8♣"]))
    assert (view["version"], view["pile"], view["turn"]) == (1, ["7S", "8D", "8C"], 1)


def test_a_play_takes_other_cards_of_a_listed_rank(table, ada):
    assert ok(table.play(ada, "8D"))["pile"] == ["7S", "8D"]


def test_nulls_and_empty_lists_count_as_absent(table, ada):
    assert ok(table.move(ada, "pick_up", cards=[], face_up=[], slot=None, seat=None))["pile"] == []


@pytest.mark.parametrize(
    ("move", "expected"),
    [
        ({"type": "play", "cards": ["KD"]}, "cards_not_held"),
        ({"type": "play", "cards": ["8C", "8C"]}, "cards_not_held"),
        ({"type": "play", "cards": ["8C", "9C"]}, "mixed_ranks"),
        ({"type": "play", "cards": ["3C"]}, "does_not_fit"),
        ({"type": "flip", "slot": 0}, "move_not_allowed"),
        ({"type": "target", "seat": 1}, "move_not_allowed"),
        ({"type": "match", "cards": ["8C"]}, "move_not_allowed"),
        ({"type": "ready"}, "move_not_allowed"),
        ({"type": "dance"}, "invalid /type"),
        ({"type": None}, "invalid /type"),
        ({"type": "play"}, "invalid /cards"),
        ({"type": "play", "cards": []}, "invalid /cards"),
        ({"type": "play", "cards": "8C"}, "invalid /cards"),
        ({"type": "play", "cards": ["8C"] * 500}, "invalid /cards"),
        ({"type": "play", "cards": ["8C", "8Z"]}, "invalid /cards/1"),
        ({"type": "play", "cards": [8]}, "invalid /cards/0"),
        ({"type": "play", "cards": ["8C"], "slot": 0}, "invalid /slot"),
        ({"type": "play", "cards": ["8C"], "card": "8C"}, "invalid /card"),
        ({"type": "play", "cards": ["8C"], "version": None}, "invalid /version"),
        ({"type": "play", "cards": ["8C"], "version": "0"}, "invalid /version"),
        ({"type": "play", "cards": ["8C"], "version": 2**40}, "invalid /version"),
        ({"type": "flip"}, "invalid /slot"),
        ({"type": "flip", "slot": 3}, "invalid /slot"),
        ({"type": "target", "seat": -1}, "invalid /seat"),
        ({"type": "ready", "face_up": ["8C"]}, "invalid /face_up"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(table, ada, move, expected):
    before = table.view()
    assert refusal(table.post(ada, {"version": 0, **move})) == expected
    assert (table.view(), table.log()) == (before, [])


def test_without_voluntary_pick_up_a_card_that_fits_must_be_played(ada, bob):
    table = Table(ada, bob, rule_set="royal", position=position("9C", "4C", pile="7S"))
    assert refusal(table.move(ada, "pick_up")) == "must_play"


def test_naming_cards_while_down_to_the_face_down_ones_tells_nothing(ada, bob):
    table = Table(ada, bob, position=position(seat(face_down="9C"), "4C"))
    right, wrong = table.play(ada, "9C"), table.play(ada, "9D")
    assert (refusal(right), right.json()) == ("move_not_allowed", wrong.json())


@pytest.mark.parametrize("version", [0, 7])
def test_any_other_version_is_stale_and_the_answer_holds_the_view(table, ada, bob, version):
    ok(table.play(ada, "8C"))
    response = table.play(bob, "9D", version=version)
    assert refusal(response) == "stale_version"
    assert response.json()["game"] == table.view(bob)


def test_the_first_refusal_that_applies_is_the_answer(table, ada, bob, cy):
    assert refusal(Table(cy).play(cy, "2H", version=9)) == "not_started"
    assert refusal(Table(ada, cy).play(cy, "2H", version=9)) == "not_started"
    assert refusal(table.play(bob, "2H", version=9)) == "stale_version"
    assert refusal(table.play(bob, "2H")) == "not_your_turn"
    ok(table.move(ada, "resign"))
    assert refusal(table.play(bob, "2H", version=9)) == "game_over"
    assert refusal(table.move(bob, "resign")) == "game_over"


def test_a_retry_applies_nothing_however_far_the_game_has_gone_on(table, ada, bob):
    move = {"type": "play", "cards": ["8C", "8D"], "version": 0}
    assert ok(table.post(ada, move)) == ok(table.post(ada, move))
    ok(table.play(bob, "9D"))
    ok(table.move(bob, "resign"))
    assert ok(table.post(ada, {**move, "cards": ["8d", "8c"]})) == table.view()
    assert ok(table.move(bob, "resign")) == table.view(bob)
    assert len(table.log()) == 3


def test_another_move_or_seat_at_an_old_version_is_no_retry(table, ada, bob):
    ok(table.move(ada, "pick_up"))
    assert refusal(table.play(ada, "8C", version=0)) == "stale_version"
    assert refusal(table.move(bob, "pick_up", version=0)) == "stale_version"


def test_ready_ignores_the_version_and_can_be_sent_again(ada, bob):
    table = Table(ada, bob)
    view = table.view()
    mine = view["seats"][view["you"]]
    ok(table.move(bob, "ready", version=5))
    after = ok(table.move(ada, "ready", face_up=mine["hand"], version=0))
    assert (after["status"], after["seats"][view["you"]]["face_up"]) == ("playing", mine["hand"])
    assert ok(table.move(ada, "ready", face_up=mine["hand"][::-1])) == after
    assert ok(table.move(bob, "ready"))["version"] == 2
    assert refusal(table.move(ada, "ready", face_up=mine["face_up"])) == "move_not_allowed"
    assert refusal(table.move(ada, "ready")) == "move_not_allowed"


def test_the_log_shows_each_caller_only_their_own_secrets(ada, bob, cy):
    start = position("5C 6C 7C", "8C 9C JC", draw="KH")
    table = Table(ada, bob, position=start, public=True)
    ok(table.play(ada, "5C"))
    [entry] = table.log(bob)
    assert entry == {
        "version": 1,
        "seat": 0,
        "source": "player",
        "at": entry["at"],
        "move": {"type": "play", "cards": ["5C"]},
        "events": [
            {"type": "played", "seat": 0, "cards": ["5C"], "zone": "hand"},
            {"type": "drew", "seat": 0, "count": 1},
        ],
    }
    assert table.log(cy) == [entry] == [table.view(bob)["last_move"]]
    assert table.log(ada)[0]["events"][1]["cards"] == ["KH"]


def test_the_log_is_paged_in_order_from_a_version(ada, bob):
    table = Table(ada, bob, position=position("3C 4C 5C 6C", "3D 4D 5D 6D"))
    table.play_out()
    entries = every_page(ada, f"{table.path}/moves?after=2&limit=2")
    assert [entry["version"] for entry in entries] == [3, 4, 5, 6, 7]
    assert refusal(ada.get(f"{table.path}/moves?after=soon")) == "invalid /after"


def test_a_move_makes_the_same_few_queries_however_long_the_game(ada, bob, cy):
    table = Table(ada, bob, cy, position=position("3C KC", "3D KD", "3H KH"))
    counts = set()
    for version in range(60):
        # Each leads a three and the next picks it up, round and round.
        person = table.on_turn()
        move = table.view(person)["legal_moves"][-1 if version % 2 else 0]
        with CaptureQueriesContext(connection) as queries:
            ok(table.post(person, move))
        counts.add(sum("SAVEPOINT" not in query["sql"] for query in queries))
    # The token, the game, its seats, and the snapshot, log line and next player's push, which
    # PostgreSQL takes as one.
    assert counts == {4 if connection.vendor == "postgresql" else 6}
