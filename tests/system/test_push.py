import threading

from tests.games.notify.services import Expo, PushService, Receiver
from tests.games.notify.stand_in import Firebase
from tests.system.process import wait_for
from tests.system.streams import Stream

SEATS = [{"hand": ["5H"]}, {"hand": ["9S"]}]


def test_a_real_worker_tells_a_player_of_their_turn_and_of_the_end(deployment, tmp_path):
    with Firebase(tmp_path) as firebase:
        player = deployment.push_through(firebase).start().player()
        assert "push" in player.call("GET", "/meta")["features"]
        assert player.http.put("/me/push", json={"fid": "phone"}).status_code == 204
        game = player.create(bots=["normal"], position={"seats": SEATS})
        wait_for(lambda: firebase.messages, "the turn's push")
        player.move(game, game["legal_moves"][0])
        wait_for(lambda: len(firebase.messages) == 2, "the end's push")
        assert firebase.take() == [("phone", "finished"), ("phone", "your_turn")]


def test_a_missing_key_file_gets_one_line(embedded):
    embedded.env["SHITHEAD_FIREBASE_CREDENTIALS"] = "nowhere.json"
    result = embedded.run("serve", "--port", 0)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "Cannot read SHITHEAD_FIREBASE_CREDENTIALS" in line


def through(deployment, web=None, expo=None):
    deployment.env |= {"SHITHEAD_WEB_PUSH_HOSTS": web.host} if web else {}
    deployment.env |= {"SHITHEAD_EXPO_URL": expo.url} if expo else {}
    return deployment


def with_device(deployment, player, **address):
    code = player.call("POST", "/auth/transfer", {})["code"]
    device = deployment.player()
    token = device.call("POST", "/auth/redeem", {"code": code})["token"]
    device.http.headers["Authorization"] = f"Bearer {token}"
    assert device.http.put("/me/push", json=address).status_code == 204
    return device


def test_one_turn_reaches_each_service_though_one_of_them_hangs(deployment, tmp_path):
    released = threading.Event()
    with Firebase(tmp_path) as firebase, Expo() as expo, PushService() as web:
        web.reply = lambda: released.wait() and (201,)
        player = through(deployment, web, expo).push_through(firebase).start().player()
        for name in range(6):  # More than its lane has threads.
            with_device(deployment, player, web=web.subscribe(str(name))).http.post("/me/push/test")
        with_device(deployment, player, token="ExponentPushToken[phone]")
        with_device(deployment, player, fid="tablet")
        wait_for(lambda: len(web.pushes) >= 4, "the lane to fill")
        game = player.create(bots=["normal"], position={"seats": SEATS})
        wait_for(lambda: expo.messages and firebase.messages, "the other services")
        assert expo.messages[0]["data"] == firebase.messages[0]["data"]
        assert expo.messages[0]["data"]["game"] == game["id"]
        released.set()
        wait_for(
            lambda: len({it.to for it in web.pushes if game["id"] in it.text}) == 6, "the slow one"
        )


def test_an_open_stream_in_any_process_keeps_its_games_pushes_back(deployment):
    with Expo() as expo:
        player = through(deployment, expo=expo).start().player()
        player.http.put("/me/push", json={"token": "ExponentPushToken[phone]"})
        live = {"bots": ["normal"], "turn_seconds": 600, "position": {"seats": SEATS}}
        watched = player.create(**live)
        with Stream(player, watched) as stream:
            next(stream)
            other = player.create(**live)
            wait_for(lambda: expo.messages, "the other game's push")
            player.move(watched, watched["legal_moves"][0])
            stream.until(lambda view: view["status"] == "finished")
        pending = (
            "SELECT 1 FROM games_push WHERE type = 'finished' UNION SELECT 1 FROM games_delivery"
        )
        wait_for(lambda: not deployment.query(pending), "the outbox to empty")
        assert [it["data"]["game"] for it in expo.messages] == [other["id"]]


def test_a_webhook_verifies_after_a_503_and_a_restart(embedded):
    with Receiver() as receiver:
        receiver.reply = (503,)
        embedded.env |= {
            "SHITHEAD_WEBHOOK_URL": receiver.url,
            "SHITHEAD_WEBHOOK_SECRET": receiver.SECRET,
            "SHITHEAD_WEBHOOK_EVENTS": "game.finished",
        }
        player = embedded.start().player()
        game = player.create(bots=["normal"], position={"seats": SEATS})
        player.move(game, game["legal_moves"][0])
        wait_for(lambda: receiver.events, "the first attempt")
        embedded.web.kill()
        receiver.reply = (204,)
        embedded.start()
        wait_for(lambda: not embedded.query("SELECT 1 FROM games_webhook"), "the retry", every=0.2)
    assert len(receiver.ids) > len(set(receiver.ids)) == 1
    assert receiver.events[-1]["data"]["id"] == game["id"]
