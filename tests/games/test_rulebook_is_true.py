"""Holds the rulebook's words to what the engine does, under random house rules.

What a sentence claims is read from its text, so a wrong word fails as a wrong rule would.
"""

import random
import re
from collections import Counter
from functools import cache

import pytest

from games.bots.random_rules import random_rules
from games.engine.cards import ALL_RANKS, missing, rank_of
from games.engine.legal import legal_moves
from games.engine.pile import card_to_beat, fits, rank_laid
from games.engine.rule_sets import RULE_SETS
from games.engine.view import see
from games.presenters.rulebook import rulebook
from tests.games.engine.random_play import random_game

NAMES = "twos threes fours fives sixes sevens eights nines tens jacks queens kings aces jokers"
RANK_NAMED = dict(zip(NAMES.split(), ALL_RANKS, strict=True))
SEEDS = range(40)
TABLES = [*RULE_SETS.values(), *(random_rules(random.Random(seed), 2) for seed in range(150))]


@cache
def book_of(rules):
    listed = [rule for section in rulebook(rules)["sections"] for rule in section["rules"]]
    book = {rule["code"]: rule for rule in listed}
    assert len(book) == len(listed)
    return book


@cache
def text_of(rules):
    return " ".join(rule["text"] for rule in book_of(rules).values())


def ranks_in(text):
    return [RANK_NAMED[word] for word in re.findall(r"\w+", text.lower()) if word in RANK_NAMED]


class Reader:
    """Works out what fits from the text alone."""

    def __init__(self, rules):
        self.texts = {code: rule["text"] for code, rule in book_of(rules).items()}
        self.order, self.wild = (ranks_in(self.texts.get(code, "")) for code in ("order", "wild"))
        self.ranks = self.order + self.wild
        self.to_beat = [rank for rank in self.ranks if "still the one to beat" not in self.on(rank)]

    def on(self, rank):
        return " ".join(
            it for code, it in self.texts.items() if re.fullmatch(f"power.*_{rank}", code)
        )

    def excepted(self, name, rank):
        text = self.texts.get(f"{name}_{rank}", "")
        return self.to_beat if "any card" in text else ranks_in(text)[1:]

    def stood_for(self):
        named = ranks_in(text := self.texts["mimic_ranks"])
        plain = [it for it in self.ranks if "tands for another rank" not in self.on(it)]
        return [it for it in plain if it not in named] if " any " in text else named

    def fits(self, rank, to_beat, inverted):
        if to_beat in self.excepted("never_on", rank):
            return False
        if "tands for another rank" in self.on(rank):
            return any(self.fits(other, to_beat, inverted) for other in self.stood_for())
        if to_beat in self.excepted("also_on", rank):
            return True
        if attack := re.search("while it is the card to beat, ([^.]*)", self.on(to_beat)):
            return rank in ranks_in(attack[1])
        if {rank, to_beat} & set(self.wild):
            return True
        if inverted and "While it is turned over" in self.on(rank):
            return True
        if to_beat == self.order[-1] and "also go on the highest" in self.on(rank):
            return True
        lead = self.order.index(rank) - self.order.index(to_beat)
        return lead <= 0 if inverted or "must be equal or lower" in self.on(to_beat) else lead >= 0


def test_a_reader_can_tell_what_fits():
    for rules in TABLES[:40]:
        reader = Reader(rules)
        assert set(reader.ranks) == set(map(rank_of, rules.pack()))
        for rank in reader.ranks:
            for to_beat in reader.to_beat:
                for inverted in (False, True):
                    said = reader.fits(rank, to_beat, inverted)
                    assert said == fits(rules, rank, to_beat, inverted), (rules, rank, to_beat)


def test_a_powers_words_on_what_fits_need_no_other_sentence():
    claims = Counter()
    for rules in TABLES:
        reader = Reader(rules)
        for rank in rules.powers:
            text, inverts = reader.on(rank), rules.traits_of(rank).inverts
            unfit = [it for it in reader.to_beat if not fits(rules, rank, it, inverts)]
            refused = [it for it in reader.ranks if not fits(rules, it, rank, inverted=False)]
            if claim := re.search(r"goes on anything([^.]*)", text):
                assert set(ranks_in(claim[1])) == set(unfit)
                claims["anything", bool(unfit)] += 1
            if "only when there is no card to beat" in text:
                assert unfit == reader.to_beat
                claims["nothing"] += 1
            if claim := re.search(r"Any card(.*) may follow", text):
                assert set(ranks_in(claim[1])) == set(refused)
                claims["followed", bool(refused)] += 1
            if "also go on the highest" in text:
                assert fits(rules, rank, reader.order[-1], inverted=False)
                claims["highest"] += 1
            if "equal or lower, unless it is wild." in text:
                assert set(reader.order[reader.order.index(rank) + 1 :]) <= set(refused)
                claims["lower"] += 1
    assert len(claims) == 7


@pytest.mark.parametrize(
    ("words", "is_on"),
    [
        ("chance", lambda rules: rules.chance != "never" and rules.draws),
        ("cut in", lambda rules: rules.cut_in),
        ("match", lambda rules: rules.match_drawn and rules.draws),
        ("draw pile", lambda rules: rules.draws),
        ("four of a kind", lambda rules: rules.four_of_a_kind != "off"),
        ("burn", lambda rules: rules.four_of_a_kind != "off" or "burn" in rules.powers.values()),
        ("invisible", lambda rules: "invisible" in rules.powers.values()),
        ("skip", lambda rules: "skip" in (*rules.powers.values(), *rules.second_powers.values())),
        ("turned over", lambda rules: "invert" in rules.powers.values()),
        ("joker", lambda rules: "X" in rules.powers),
        ("power", lambda rules: bool(rules.powers)),
        ("before play", lambda rules: rules.swap),
        ("picked up for you", lambda rules: rules.auto_pick_up),
    ],
)
def test_an_option_is_spoken_of_only_when_it_is_on(words, is_on):
    for rules in TABLES:
        assert (words in text_of(rules).lower()) == is_on(rules), rules


@pytest.mark.parametrize("seed", SEEDS)
def test_every_move_and_event_is_explained(seed):
    game = random_game(seed)
    book = book_of(game.rules).values()
    assert {entry.move.type for entry in game.log} <= {it for rule in book for it in rule["moves"]}
    for kind, reason in {(it.type, it.reason) for entry in game.log for it in entry.events}:
        assert any(
            kind in rule["events"] and (not reason or reason in rule["reasons"]) for rule in book
        ), (kind, reason)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_deal_is_as_it_says(seed):
    game = random_game(seed)
    text, dealt = text_of(game.rules), game.states[0]
    numbers = r"uses (\d) pack.* gets (\d) cards? face down and (\d) face up.* hand of (\d)"
    packs, *counts = map(int, re.search(numbers, text).groups())
    assert len(game.deck) == packs * (54 if "jokers are in" in text else 52)
    for player in dealt.players:
        assert [len(player.face_down), len(player.face_up), len(player.hand)] == counts
    assert bool(dealt.pile) == ("undealt card starts the pile" in text)
    assert not (dealt.draw if "put aside unseen" in text else dealt.discarded)

    first = next((state for state in game.states if state.turn is not None), None)
    if first and "The first seat moves first" in text:
        assert first.turn == first.still_in[0]
    elif first and (claim := re.search("lowest card (in hand|face up) moves first", text)):
        order = Reader(game.rules).order

        def lowest(seat):
            player = first.players[seat]
            cards = player.hand if claim[1] == "in hand" else player.face_up
            return min((order.index(it[0]) for it in cards if it[0] in order), default=len(order))

        seats = first.ready if "whoever was ready first" in text else first.still_in
        assert first.turn == min((seat for seat in seats if seat in first.still_in), key=lowest)


class Step:
    """One move of a game and the answers that follow it. Cards are given as they count."""

    def __init__(self, steps):
        (before, entry, _), after = steps[0], steps[-1][2]
        self.before, self.after, self.seat, self.move = before, after, entry.seat, entry.move
        self.rules, self.log = before.rules, [event for _, it, _ in steps for event in it.events]
        self.was, self.now = before.players[entry.seat], after.players[entry.seat]
        self.laid = [card for event in self.events("played") for card in event.cards]
        chosen = [event.rank for event in self.events("chose") if event.rank]
        if self.laid:
            self.laid = [rank_laid(self.rules, self.laid) or chosen[0]] * len(self.laid)
        self.plays_on = after.turn is not None
        self.burns = any(
            event.reason not in ("vengeance", "attack") for event in self.events("burned")
        )
        self.acts = bool(self.laid) and self.move.type != "match" and not self.burns

    def events(self, *kinds):
        return [event for event in self.log if event.type in kinds]

    def could_play(self):
        return any(move.type == "play" for move in legal_moves(self.before, self.seat))

    def offered(self, kind):
        return any(move.type == kind for move in legal_moves(self.before, self.seat))

    def turn_is(self, seat):
        """The turn is that seat's or, if it is out, the next one's."""
        out = self.after.players[seat].place is not None
        return self.after.turn == (self.after.next_after(seat) if out else seat)

    def turn_follows(self, seat):
        return self.after.turn == self.after.next_after(seat)

    def picker(self):
        return next(event.seat for event in self.events("picked_up", "targeted"))

    def attackers(self):
        return [card for it in self.events("burned") if it.reason == "attack" for card in it.cards]

    def pile_to_take(self):
        return set(missing(self.before.pile, self.attackers()))

    def four_on_top(self, *, through=False):
        pile = [*self.before.counted_pile, *self.laid]
        if through:
            pile = [card for card in pile if card_to_beat(self.rules, [card])]
        return len(pile) >= 4 and len(set(map(rank_of, pile[-4:]))) == 1

    def lands_plainly(self):
        return self.laid and self.rules.power_of(self.laid[0]) not in ("burn", "vengeance")

    def chooses_on_a_pile(self):
        return self.move.type in ("play", "pick_up") and self.before.pile


def failed(step):
    return step.events("flip_failed", "chance_failed")


def from_face_up(step):
    return step.was.face_up and len(step.was.face_up) - len(step.now.face_up)


# A phrase of the rulebook, the moves that it speaks of, and what must then be so.
CLAIMS = {
    "you draw until you hold": (
        lambda it: it.laid and it.after.draw,
        lambda it: len(it.now.hand) >= int(re.search(r"you hold (\d)", text_of(it.rules))[1]),
    ),
    "the whole pile goes into your hand": (
        lambda it: it.move.type == "pick_up",
        lambda it: not it.after.pile and it.pile_to_take() <= set(it.now.hand),
    ),
    "takes it without the attack cards": (
        lambda it: it.move.type == "pick_up",
        lambda it: (
            bool(it.attackers())
            == (
                it.rules.power_of(card_to_beat(it.rules, it.before.counted_pile) or "?") == "attack"
            )
        ),
    ),
    "You may pick up although a card fits": (
        Step.chooses_on_a_pile,
        lambda it: it.offered("pick_up"),
    ),
    "You may not pick up when you could play": (
        Step.chooses_on_a_pile,
        lambda it: it.offered("pick_up") != it.could_play(),
    ),
    "When nothing fits, you may take a chance": (
        lambda it: it.chooses_on_a_pile() and it.before.draw,
        lambda it: it.offered("chance") != it.could_play(),
    ),
    "even when a card of yours fits": (
        lambda it: it.chooses_on_a_pile() and it.before.draw,
        lambda it: it.offered("chance"),
    ),
    "If not, you take it with the pile": (
        lambda it: it.move.type == "chance",
        lambda it: it.laid or {it.before.draw[0], *it.pile_to_take()} <= set(it.now.hand),
    ),
    "the player after them starts a new pile": (
        lambda it: it.events("picked_up") and it.plays_on,
        lambda it: it.turn_follows(it.picker()),
    ),
    "Whoever picks up the pile starts the next": (
        lambda it: it.events("picked_up") and it.plays_on,
        lambda it: it.turn_is(it.picker()),
    ),
    "Whoever burns the pile starts the next": (
        lambda it: it.burns and it.plays_on,
        lambda it: it.turn_is(it.seat),
    ),
    "After a burn, the next player starts": (
        lambda it: it.burns and it.plays_on,
        lambda it: it.turn_follows(it.seat),
    ),
    "the cards that burned it do nothing more": (
        lambda it: it.burns,
        lambda it: not it.after.pile and not it.events("skipped", "reversed"),
    ),
    "if nothing lies between them": (Step.lands_plainly, lambda it: it.burns == it.four_on_top()),
    "even with invisible cards between them": (
        Step.lands_plainly,
        lambda it: it.burns == (it.four_on_top() or it.four_on_top(through=True)),
    ),
    "only when laid in one move": (Step.lands_plainly, lambda it: it.burns == (len(it.laid) >= 4)),
    "The pile burns as if you had laid them": (
        lambda it: it.move.type == "cut_in",
        lambda it: it.burns and it.seat != it.before.turn,
    ),
    "Its power does not act again.": (
        lambda it: it.move.type == "match" and not it.burns and it.plays_on,
        lambda it: it.after.turn == it.before.turn and not it.events("reversed", "inverted"),
    ),
    "Each skip card makes one player miss": (
        lambda it: it.events("skipped"),
        lambda it: len(it.events("skipped")) == len(it.laid),
    ),
    "A power acts once": (
        lambda it: len(it.laid) > 1,
        lambda it: all(len(it.events(kind)) <= 1 for kind in ("skipped", "reversed", "inverted")),
    ),
    "stays so until a card turns it back": (
        lambda it: it.before.inverted and not it.acts,
        lambda it: it.after.inverted,
    ),
    "goes back as soon as the pile is cleared": (
        lambda it: it.before.inverted and not it.after.pile,
        lambda it: not it.after.inverted,
    ),
    "at most one face-up card": (
        lambda it: it.move.cards and it.was.face_up,
        lambda it: from_face_up(it) <= 1,
    ),
    "last hand cards may go with face-up ones": (
        lambda it: it.laid and it.was.hand and from_face_up(it),
        lambda it: not it.before.draw and not it.now.hand,
    ),
    "you take one of them too": (
        lambda it: it.move.type == "pick_up",
        lambda it: bool(from_face_up(it)) == (not it.was.hand),
    ),
    "does not fit, everyone sees it": (failed, lambda it: failed(it)[0].cards),
    "does not fit, only you see it": (failed, lambda it: not failed(it)[0].cards),
    "in the best place still free": (
        lambda it: it.events("went_out"),
        lambda it: (it.now.card_count, it.now.place) == (0, min(it.before.open_places)),
    ),
    "you take the worst place still free": (
        lambda it: it.move.type == "resign",
        lambda it: it.now.place == max(it.before.open_places),
    ),
}

# The same for a phrase in the words for the rank that was laid.
POWER_CLAIMS = {
    "The pile leaves the game": (lambda it: True, lambda it: it.burns),
    "and you go again": (lambda it: it.plays_on, lambda it: it.turn_is(it.seat)),
    "you name an opponent, who picks up": (
        lambda it: it.before.pile,
        lambda it: it.picker() != it.seat,
    ),
    "On an empty pile it only ends your turn": (
        lambda it: not it.before.pile and it.plays_on,
        lambda it: it.turn_follows(it.seat) and not it.after.pile,
    ),
    "the next player misses a turn": (
        lambda it: it.acts and it.plays_on,
        lambda it: it.events("skipped")[0].seat == it.after.next_after(it.seat),
    ),
    "the direction of play turns round": (
        lambda it: it.acts,
        lambda it: it.after.direction == -it.before.direction,
    ),
    "the order turns over": (
        lambda it: it.acts,
        lambda it: it.after.inverted != it.before.inverted,
    ),
    "you say whether the card that goes on it": (
        lambda it: it.acts and it.plays_on,
        lambda it: see(it.after, None).must_play == it.events("chose")[-1].must_play,
    ),
    "you name the opponent who moves next": (
        lambda it: it.acts and it.plays_on,
        lambda it: it.after.turn == it.events("targeted")[0].seat != it.seat,
    ),
    "you move again": (lambda it: it.acts and it.plays_on, lambda it: it.turn_is(it.seat)),
}


def with_their_answers(steps):
    """A move whose question was cut short, as by a resignation, is left out."""
    group = []
    for before, entry, after in steps:
        if not before.question:
            group = [(before, entry, after)]
        elif group and group[-1][2] is before and entry.move.type != "resign":
            group.append((before, entry, after))
        else:
            group = []
        if group and not after.question and not (after.laid and after.turn is None):
            yield group


def test_what_it_says_of_a_move_is_what_happens():
    checked = set()
    for seed in SEEDS:
        game = random_game(seed)
        reader, text = Reader(game.rules), text_of(game.rules)
        general = [(phrase, claim) for phrase, claim in CLAIMS.items() if phrase in text]
        by_rank = {
            rank: [(it, claim) for it, claim in POWER_CLAIMS.items() if it in reader.on(rank)]
            for rank in reader.ranks
        }
        for step in map(Step, with_their_answers(game.steps[:60] + game.steps[60:][-120:])):
            of_power = by_rank[rank_of(step.laid[0])] if step.laid else []
            for phrase, (applies, holds) in general + of_power:
                if applies(step):
                    assert holds(step), (seed, phrase, step.move)
                    checked.add(phrase)
    assert checked == {*CLAIMS, *POWER_CLAIMS}
