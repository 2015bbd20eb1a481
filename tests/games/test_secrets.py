"""Reshuffling all that a caller cannot see changes nothing that the API sends them."""

import random
from dataclasses import replace

import pytest
from django.db import transaction

from games.engine.view import see, see_entry
from games.models import Game, Move, Seat
from games.presenters.views import ViewBuilder
from games.queries.access import Viewer
from tests.games.engine.random_play import attempts, random_game, reshuffle_unseen


def store(played, version, people):
    game = Game(
        players=played.players,
        rule_set=played.rule_set,
        options=played.rules.to_dict(),
        turn_seconds=60,
        pace_seconds=0,
        public=True,
        deck=played.deck,
        revision=version + 1,
    )
    game.set_snapshot(played.snapshots[version])
    game.save()
    for number, person in enumerate(people):
        Seat.objects.create(game=game, number=number, user_id=person.id)
    Move.objects.bulk_create(
        Move.leading_to(game, after, after.version + 1)
        for after in played.snapshots[1 : version + 1]
    )
    return game


def everything_sent(person, game, moves):
    path = f"/games/{game.pk}"
    responses = [person.get(path), person.get(f"{path}/moves"), person.get("/games")]
    for move in moves:
        with transaction.atomic():
            response = person.post(f"{path}/moves", move)
            transaction.set_rollback(True)
        # A move that is made may turn up a card, but whether it is made must tell nothing.
        responses.append(response if response.status_code >= 400 else None)
    return [
        response and (response.content, dict(response.headers).get("ETag"))
        for response in responses
    ]


def with_other_secrets(entry, viewer):
    return replace(
        entry,
        events=tuple(
            event if event.seat == viewer else replace(event, secret=("XB",) * len(event.secret))
            for event in entry.events
        ),
    )


@pytest.mark.parametrize("seed", range(8))
def test_nothing_sent_to_a_seat_or_a_spectator_depends_on_a_secret(seed, person):
    rng, played = random.Random(seed), random_game(seed)
    people = [person() for _ in range(played.players)]
    version = rng.randint(1, min(len(played.log) - 1, 60))
    snapshot = played.snapshots[version]
    moves = [
        {**move.to_dict(), "version": version - (index % 8 == 0)}
        for index, move in enumerate(attempts(snapshot.state, rng))
    ]
    on_turn = snapshot.state.waiting_for[0]
    for viewer in on_turn, (on_turn + 1) % played.players, None:
        game = store(played, version, people)
        caller, tried = (person(), moves[:1]) if viewer is None else (people[viewer], moves)
        before = everything_sent(caller, game, tried)

        twin = reshuffle_unseen(snapshot.state, viewer, rng)
        assert twin != snapshot.state
        game.set_snapshot(
            replace(snapshot, state=twin, last=with_other_secrets(snapshot.last, viewer))
        )
        game.save()
        for row in game.moves.all():
            row.events = [e.to_dict() for e in with_other_secrets(row.entry, viewer).events]
            row.save()
        assert everything_sent(caller, game, tried) == before


@pytest.mark.parametrize("seed", range(8))
def test_views_of_one_scene_hold_what_the_filter_gives_each_and_no_more(seed, person):
    played = random_game(seed)
    game = store(played, 0, [person() for _ in range(played.players)])
    seats = [*range(played.players), None]
    for snapshot in played.snapshots[1:80]:
        scene = ViewBuilder(game, snapshot, 1)
        scene.view(Viewer(0, reveal=True))
        for seat, view in zip(seats, [scene.view(Viewer(seat)) for seat in seats], strict=True):
            seen = see(snapshot.state, seat)
            assert [each["hand"] for each in view["seats"]] == [each.hand for each in seen.seats]
            assert len(view["legal_moves"]) == len(seen.legal_moves)
            assert view["last_move"] == see_entry(snapshot.last, seat)
            assert view == ViewBuilder(game, snapshot, 1).view(Viewer(seat))
