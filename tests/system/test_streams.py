"""Streams on real servers. In production the mover and the watcher are on two web processes."""

import random
import re
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import islice

import pytest

from games.limits import MAX_STREAMS
from tests.games.tables import position, seat
from tests.system import migrated
from tests.system.deployments import Deployment, url_of
from tests.system.process import wait_for
from tests.system.services import Redis
from tests.system.streams import Stream, StuckReader, rename

ORIGIN = "https://cards.example"
MORE_VIEWS_THAN_BUFFERS_HOLD = 300
PASSWORD = "correct horse battery"


@pytest.fixture(scope="module", params=["embedded", "production"])
def site(request, tmp_path_factory):
    """Players call `site.url`, and streams are opened on `site.far`."""
    with ExitStack() as stack:
        settings = {"SHITHEAD_CORS_ORIGINS": ORIGIN}
        if request.param == "production":
            settings["DATABASE_URL"] = migrated.new_database(request.getfixturevalue("postgres"))
            settings["REDIS_URL"] = stack.enter_context(Redis()).url
        site = stack.enter_context(Deployment(tmp_path_factory.mktemp("site"), **settings))
        migrated.copy_to(site).start()
        far = site.spawn("serve", "--port", 0, "--no-worker") if site.worker else site.web
        site.far = url_of(far)
        yield site
        assert "ERROR" not in far.output, far.output


def join(player, game):
    return player.call("POST", "/games/join", {"code": game["invite_code"]})


def test_a_stream_follows_a_game_from_its_lobby_to_its_end(site):
    ada = site.player()
    game = ada.create(players=3)
    with Stream(ada, game, url=site.far) as stream, Stream(ada, url=site.far) as inbox:
        assert next(stream) == ("game", game["revision"], game)
        ada.call("POST", f"/games/{game['id']}/start", {"fill_with": "normal"})
        final = ada.play_to_the_end(game)
        events = list(stream)
        rows = inbox.until(lambda row: row["status"] == "finished")

    assert [event.data["version"] for event in events] == list(range(final["version"] + 1))
    assert [event.id for event in events] == [event.data["revision"] for event in events]
    assert events[-1].data == final
    assert rows[-1] == ("summary", None, ada.call("GET", "/games")["results"][0])
    assert Stream(ada, game, after=final["revision"]).response.status_code == 204


def without_the_clock(view):
    """Only a view that is still the latest when it is sent has these."""
    seats = [each | {"deadline": None, "bank_seconds": None} for each in view["seats"]]
    return view | {"deadline": None, "needs_you": None, "seats": seats}


def test_a_client_that_is_cut_off_again_and_again_gets_every_move_once_and_in_order(site):
    ada, chance = site.player(), random.Random(1)
    game = ada.create(bots=["normal", "normal"])
    with Stream(ada, game, after=game["revision"], url=site.far) as steady:
        with ThreadPoolExecutor() as threads:
            playing = threads.submit(ada.play_to_the_end, game)
            views, cuts = [game], 0
            while views[-1]["status"] != "finished":
                with Stream(ada, game, after=views[-1]["revision"], url=site.far) as stream:
                    views += [event.data for event in islice(stream, chance.randrange(5))]
                cuts += 1
        unbroken = [game, *(event.data for event in steady)]

    assert cuts > 5
    assert [view["version"] for view in views] == list(range(playing.result()["version"] + 1))
    assert list(map(without_the_clock, views)) == list(map(without_the_clock, unbroken))


def test_no_stream_carries_a_secret_card(site):
    ada, bob, cy = site.player(), site.player(), site.player()
    seats = seat("3C 5C KC", face_down="2C"), seat("4D 6D KD", face_down="2D")
    game = ada.create(position=position(*seats, draw="AC AD AH AS QS"), public=True)
    start = join(bob, game)["revision"]
    with ExitStack() as stack:

        def open_all(*game):
            opened = {p: Stream(p, *game, after=start, url=site.far) for p in (ada, bob, cy)}
            return {player: stack.enter_context(stream) for player, stream in opened.items()}

        live, inboxes = open_all(game), open_all()
        for version, (player, card) in enumerate([(ada, "3C"), (bob, "4D"), (ada, "5C")]):
            player.move(game, {"type": "play", "cards": [card], "version": version})
        resumed = open_all(game)

        def cards(stream):
            events = stream.until(lambda data: data["version"] == 3)
            return set(re.findall(r"'([2-9TJQKA][CDHS])'", str(events)))

        played = {"3C", "4D", "5C"}
        own = {ada: {"KC", "AC", "AH"}, bob: {"6D", "KD", "AD"}, cy: set()}
        for player, hand in own.items():
            assert cards(live[player]) == cards(resumed[player]) == played | hand
        for player in (ada, bob):
            assert cards(inboxes[player]) <= played | own[player]


@pytest.mark.parametrize("how", ["logout", "revoked device", "new password", "deleted account"])
def test_a_stream_does_not_outlive_its_token(site, how):
    host, phone, laptop = site.player(), site.player(), site.player()
    login = {"username": uuid.uuid4().hex[:12], "password": PASSWORD}
    for device, path in [(phone, "/auth/register"), (laptop, "/auth/login")]:
        device.http.headers["Authorization"] = f"Bearer {device.call('POST', path, login)['token']}"
    [lost] = [one for one in phone.call("GET", "/me/devices")["results"] if one["current"]]
    game = join(phone, host.create(players=3, public=True))
    with (
        Stream(phone, game, after=game["revision"], url=site.far) as stream,
        Stream(phone, url=site.far) as inbox,
        Stream(host, game, url=site.far) as other,
    ):
        if how == "logout":
            answer = phone.http.post("/auth/logout")
        elif how == "revoked device":
            answer = laptop.http.delete(f"/me/devices/{lost['id']}")
        elif how == "new password":
            change = {"old": PASSWORD, "password": PASSWORD[::-1]}
            answer = laptop.http.post("/auth/password/change", json=change)
        else:
            answer = laptop.http.request("DELETE", "/me", json={"password": PASSWORD})
        assert answer.status_code == 204
        rename(host, "Afterwards")

        assert list(stream) == list(inbox) == []
        assert other.until(lambda view: view["seats"][0]["name"] == "Afterwards")
    assert Stream(phone, game, url=site.far).response.status_code == 401


@pytest.mark.parametrize("public", [False, True])
@pytest.mark.parametrize("how", ["kick", "leave"])
def test_a_stream_does_not_outlive_its_seat(site, how, public):
    ada, bob = site.player(), site.player()
    game = join(bob, ada.create(players=3, public=public))
    with Stream(bob, game, url=site.far) as stream, Stream(bob, url=site.far) as inbox:
        assert next(stream).data == game
        if how == "kick":
            ada.call("POST", f"/games/{game['id']}/kick", {"user": bob.call("GET", "/me")["id"]})
        else:
            assert bob.http.post(f"/games/{game['id']}/leave").status_code == 204
        assert list(stream) == []
        assert next(inbox) == ("removed", None, {"id": game["id"]})
    with Stream(bob, game, url=site.far) as again:
        assert again.response.status_code == (200 if public else 404)


def test_an_invitation_arrives_on_the_invited_persons_stream(site):
    ada, bob, username = site.player(), site.player(), uuid.uuid4().hex[:12]
    token = bob.call("POST", "/auth/register", {"username": username, "password": PASSWORD})
    bob.http.headers["Authorization"] = f"Bearer {token['token']}"
    game = ada.create()
    with Stream(bob, url=site.far) as inbox:
        ada.call("POST", f"/games/{game['id']}/invitations", {"username": username})
        assert next(inbox) == ("invitation", None, bob.call("GET", "/me/invitations")["results"][0])


def test_a_stream_tells_proxies_not_to_buffer_and_lets_a_browser_in(site):
    ada = site.player()
    with Stream(ada, headers={"Origin": ORIGIN, "Accept": "text/event-stream"}) as stream:
        headers = stream.response.headers
        assert next(stream.blocks).startswith(":")
    assert headers["Content-Type"] == "text/event-stream"
    assert headers["X-Accel-Buffering"] == "no"
    assert headers["Cache-Control"] == "no-store, no-transform"
    assert headers["Access-Control-Allow-Origin"] == ORIGIN
    assert ada.http.head("/me/stream").status_code == 200


def test_a_user_may_have_only_so_many_streams(site):
    ada, bob = site.player(), site.player()

    def open_one(_):
        return Stream(ada, headers={"Origin": ORIGIN})

    with ThreadPoolExecutor(MAX_STREAMS + 10) as threads:
        streams = list(threads.map(open_one, range(MAX_STREAMS + 10)))
    refused = [one.response for one in [*streams, open_one(0)] if one.response.status_code != 200]
    assert len(refused) == 11
    for response in refused:
        response.read()
        assert (response.status_code, response.json()["code"]) == (429, "rate_limited")
        assert response.headers["Content-Type"] == "application/problem+json; charset=utf-8"
        assert response.headers["Access-Control-Allow-Origin"] == ORIGIN
        assert int(response.headers["Retry-After"]) > 0
        assert {*response.headers, "allow"} == {*refused[-1].headers}
    with Stream(bob) as other:
        assert other.response.status_code == 200

    next(one for one in streams if one.response.status_code == 200).close()
    wait_for(lambda: open_one(0).response.status_code == 200, "the closed stream's place")
    ada.close()


def test_a_slow_reader_is_dropped_and_resumes_without_losing_a_move(site):
    ada, bob = site.player(), site.player()
    game = ada.create(position=position("3C 4C 5C 6C", "3D 4D 5D 6D"))
    join(bob, game)
    with StuckReader(site.far, ada, game) as stuck, Stream(bob, game, url=site.far) as keen:
        for count in range(MORE_VIEWS_THAN_BUFFERS_HOLD):
            rename(ada, f"Ada {count}")
            keen.until(lambda view, name=f"Ada {count}": view["seats"][0]["name"] == name)
        for version, (player, card) in enumerate([(ada, "3C"), (bob, "4D"), (ada, "5C")]):
            player.move(game, {"type": "play", "cards": [card], "version": version})
        last = stuck.read_all()[-1]

    assert last.data["version"] == 0
    with Stream(ada, game, after=last.id, url=site.far) as stream:
        assert [next(stream).data["version"] for _ in range(3)] == [1, 2, 3]
