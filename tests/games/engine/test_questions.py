"""The powers that ask a question, attacks, and invisible cards that repeat."""

import pytest

from games.engine.errors import Invalid
from games.engine.plan import Plan
from games.engine.position import position_of
from games.engine.rule_sets import house_rules
from games.engine.state import State
from tests.games.engine.table import at, cards, refused

POWERS = {"2": "reset", "T": "burn", "X": "mimic", "3": "attack", "4": "invisible"}
POWERS |= {"7": "high_or_low", "8": "skip", "A": "name_next"}
OTHERS = ["5D 6D 7D JD 4D", "5H 6H JH"]


def table(hand, pile="", *, others=OTHERS, rules=None, **rest):
    rules = {"powers": POWERS} | (rules or {})
    return at("classic", hands=[hand, *others], pile=pile, rules=rules, **rest)


def answers(table):
    moves = table.seen_by(table.turn).legal_moves
    return [move.rank or move.must_play or move.seat for move in moves]


class TestMimic:
    def test_alone_it_asks_for_a_rank_that_fits(self):
        asked = table("XR 5C", "9C").play("XR")
        assert (asked.turn, answers(asked)) == (0, cards("9 J Q K A 2 3 4 T"))
        assert asked.seen_by(1).pile_ranks == ["9", None]
        view = asked.choose("K").seen_by(1)
        assert (view.turn, view.to_beat, view.to_beat_rank) == (1, "XR", "K")
        assert asked.choose("K").fitting == "234TKAX"
        with refused("does_not_fit"):
            asked.choose("5")
        with refused("move_not_allowed"):
            asked.choose("X")

    def test_with_other_cards_it_takes_their_rank(self):
        start = table("QC XR 5C", "9C")
        assert start.listed(0) == ["play QC", "play XR", "play QC XR", "pick_up"]
        for laid in "QC XR", "XR QC":
            after = start.play(laid)
            assert (after.turn, after.seen_by(1).pile_ranks) == (1, cards("9 Q Q"))
        with refused("does_not_fit"):
            start.play("5C XR")

    def test_it_makes_four_of_a_kind_and_has_its_ranks_power(self):
        assert table("XR 5C", "9C 9D 9H").play("XR").choose("9").story == "chose burned"
        assert table("XR 5C", "9C").play("XR").choose("T").story == "chose burned"
        assert table("XR 5C", "6C").play("XR").choose("8").turn == 2
        assert answers(table("XR 5C", "6C").play("XR").choose("7")) == ["higher", "lower"]

    def test_in_a_hand_it_is_itself_again(self):
        taken = table("XR 5C", "9C").play("XR").choose("K").pick_up()
        assert "XR" in taken.hand(1)
        assert taken.seen_by(1).pile_ranks == []

    def test_it_fits_only_if_one_of_its_ranks_does_and_the_only_one_is_chosen(self):
        few = {"mimic_ranks": ["5", "Q"]}
        assert table("XR 5C", "KC", rules=few).listed(0) == ["pick_up"]
        after = table("XR 5C", "9C", rules=few).play("XR")
        assert (after.story, after.turn, after.seen_by(1).to_beat_rank) == ("played chose", 1, "Q")
        with refused("mixed_ranks"):
            table("XR KC", "9C", rules=few).play("KC XR")

    def test_it_is_never_a_match_or_a_cut_in_but_its_rank_can_be(self):
        rules = {"match_drawn": True, "cut_in": True}
        others = ["XB 6D JD", "9S 6H JH"]
        start = table("XR 5C 6C", "9C 9D", others=others, rules=rules, draw="KS")
        asked = start.play("XR")
        assert (asked.listed(1), asked.listed(2)) == ([], [])
        assert asked.choose("9").listed(2) == ["cut_in 9S"]
        assert asked.choose("K").listed(0) == ["match KS"]
        assert asked.choose("Q").listed(0) == []
        drew_one = table("9C 5C 6C", rules=rules, draw="XR").play("9C")
        assert drew_one.listed(0) == []
        waiting = table("KC", "9C 9D 9H", others=["6D", "XB"], rules=rules)
        assert waiting.listed(2) == []

    def test_it_takes_no_rank_from_another_zone(self):
        start = table("QC", "9C", face_up=["XR"], rules={"hand_with_face_up": True})
        with refused("move_not_allowed"):
            start.play("QC XR")

    def test_a_position_needs_its_rank_and_keeps_it(self):
        with pytest.raises(Invalid, match="mimic card"):
            table("5C", "9C XR")
        with pytest.raises(Invalid, match="9C can count as: 9"):
            table("5C", "9C XR", pile_ranks=["K", "K"])
        start = table("5C", "9C XR", pile_ranks=["9", "K"])
        assert (start.listed(0), position_of(start.state)["pile_ranks"]) == (
            ["pick_up"],
            ["9", "K"],
        )

    def test_resigning_leaves_it_as_the_weakest_rank_that_fits(self):
        after = table("XR 5C", "9C").play("XR").resign()
        assert (after.turn, after.question, after.seen_by(1).pile_ranks) == (1, None, ["9", "9"])

    def test_resigning_brings_no_earlier_call_back(self):
        rules = {"mimic_ranks": ["7", "K"]}
        start = table("5C 6C", "7C", others=["XR 5D", "JH"], must_play="lower", rules=rules)
        assert start.play("5C").play("XR").resign().seen_by(2).must_play == "higher"


class TestAttack:
    def test_only_attacks_and_invisible_cards_answer_it(self):
        start = table("TC 4C 2C", "6C 3C")
        assert start.fitting == "34X"
        with refused("does_not_fit"):
            start.play("TC")
        assert (start.play("4C").turn, start.play("4C").fitting) == (1, "34X")

    def test_the_pile_is_taken_without_it(self):
        after = table("TC", "6C 3C 4C 3D").pick_up()
        assert (after.story, after.events[0].reason) == ("burned picked_up", "attack")
        assert (after.hand(0), after.burned) == (cards("6C 4C TC"), cards("3C 3D"))

    def test_a_failed_flip_takes_the_pile_without_it(self):
        after = table("", "3C", face_down=["KC"]).flip()
        assert (after.story, after.hand(0)) == ("flip_failed burned picked_up", ["KC"])

    def test_alone_it_only_costs_the_turn(self):
        after = table("TC", "3C", rules={"after_pick_up": "same"}).pick_up()
        assert (after.story, after.hand(0), after.turn) == ("burned", ["TC"], 1)

    def test_answered_by_another_rank_it_is_an_ordinary_card(self):
        after = table("KC 5C", "3C", rules={"also_on": {"K": ["3"]}}).play("KC").pick_up()
        assert (after.burned, "3C" in after.hand(1)) == ([], True)


class TestHighOrLow:
    def test_the_call_decides_what_fits_and_equal_always_does(self):
        asked = table("7C 5C", "5S").play("7C")
        lower = asked.choose("lower")
        assert (lower.fitting, lower.seen_by(1).must_play) == ("234567TX", "lower")
        assert asked.choose("higher").fitting == "234789TJQKAX"

    def test_it_holds_through_invisible_cards_and_against_an_inverted_order(self):
        after = table("7C 5C", "9S", inverted=True).play("7C").choose("higher").play("4D")
        assert after.seen_by(2).must_play == "higher"
        assert after.play("JH").seen_by(0).must_play == "lower"

    def test_a_last_card_answers_and_then_goes_out(self):
        asked = table("", "5S", face_down=["7C"]).flip()
        assert (asked.story, asked.turn) == ("played", 0)
        assert asked.choose("lower").story == "chose went_out"

    def test_a_burn_asks_nothing(self):
        assert table("7C 5C", "7H 7S 7D", others=["5D"]).play("7C").story == "played burned"

    def test_a_position_takes_the_call(self):
        assert table("5C", "7C").seen_by(0).must_play == "higher"
        assert position_of(table("5C", "7C", must_play="lower").state)["must_play"] == "lower"
        with pytest.raises(Invalid, match="high_or_low"):
            table("5C", "6C", must_play="lower")


class TestNameNext:
    def test_play_goes_on_from_the_one_who_is_named(self):
        named = table("AC 5C", "5S").play("AC").target(2)
        assert (named.story, named.turn, named.pick_up().turn) == ("targeted", 2, 0)

    def test_with_one_opponent_nothing_is_asked(self):
        after = table("AC 5C", others=["5D"]).play("AC")
        assert (after.story, after.turn) == ("played targeted", 1)

    def test_reverse_acts_first(self):
        asked = table("AC 5C", rules={"second_powers": {"A": "reverse"}}).play("AC")
        assert (asked.story, asked.target(2).pick_up().turn) == ("played reversed", 1)


class TestInvisibleRepeats:
    def test_it_skips_and_reverses_as_the_card_to_beat_does(self):
        assert table("4C 5C", "8C").play("4C").turn == 1
        rules = {"invisible_repeats": True, "powers": POWERS | {"J": "reverse"}}
        assert table("4C 4S 5C", "8C 4H", rules=rules).play("4C 4S").turn == 2
        assert table("4C 5C", "JC", rules=rules).play("4C").direction == -1

    def test_each_card_skips_one_where_skips_stack(self):
        rules = {"invisible_repeats": True, "skips_stack": True}
        assert table("4C 4S 5C", "8C", rules=rules).play("4C 4S").story == "played skipped skipped"


@pytest.mark.parametrize("card", ["XR", "7C", "AC"])
def test_an_open_question_allows_only_its_answers_and_survives_storage(card):
    asked = table("XR 7C AC 5C", "5S").play(card)
    for wrong in lambda: asked.play("5C"), asked.pick_up, lambda: asked.target(0):
        with refused("move_not_allowed"):
            wrong()
    assert Plan(ranks=["5", "X", "7", "A"]).choose(asked.seen_by(0)) is None
    assert State.from_dict(asked.rules, asked.state.to_dict()) == asked.state
    assert position_of(asked.state) is None


def test_a_plan_spends_no_mimic_card_on_a_plain_rank():
    assert Plan().choose(table("QC XR", "9C").seen_by(0)).cards == ("QC",)


@pytest.mark.parametrize(
    ("changes", "other"),
    [
        ({"mimic_ranks": ["X"]}, "powers"),
        ({"mimic_ranks": ["K"], "powers": POWERS | {"K": "vengeance"}}, "powers"),
        ({"second_powers": {"X": "skip"}}, "powers"),
        ({"second_powers": {"A": "again"}}, "powers"),
        ({"also_on": {"X": ["3"]}}, "powers"),
        ({"invisible_repeats": True, "second_powers": {"4": "again"}}, "second_powers"),
    ],
)
def test_what_makes_no_game_is_refused_with_both_options(changes, other):
    with pytest.raises(Invalid) as refusal:
        house_rules("classic", 3, {"powers": POWERS} | changes)
    assert next(iter(changes)) in refusal.value.detail
    assert f" {other} " in refusal.value.detail
