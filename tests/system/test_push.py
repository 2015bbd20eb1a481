from tests.games.push.stand_in import Firebase
from tests.system.process import wait_for

# The library has no setting for Firebase's address.
SETTINGS = """
from firebase_admin import messaging
from config.settings import *
messaging._MessagingService.FCM_URL = {url!r}
"""


def test_a_real_worker_tells_a_player_of_their_turn_and_of_the_end(deployment, tmp_path):
    with Firebase(tmp_path) as firebase:
        (tmp_path / "stand_in_settings.py").write_text(SETTINGS.format(url=firebase.send_url))
        deployment.env |= {
            "SHITHEAD_FIREBASE_CREDENTIALS": str(firebase.key_file),
            "DJANGO_SETTINGS_MODULE": "stand_in_settings",
            "PYTHONPATH": str(tmp_path),
            "no_proxy": "127.0.0.1",
        }
        player = deployment.start().player()
        assert "push" in player.call("GET", "/meta")["features"]
        assert player.http.put("/me/push", json={"fid": "phone"}).status_code == 204
        seats = [{"hand": ["5H"]}, {"hand": ["9S"]}]
        game = player.create(bots=["normal"], position={"seats": seats})
        wait_for(lambda: firebase.messages, "the turn's push")
        player.move(game, game["legal_moves"][0])
        wait_for(
            lambda: not deployment.query("SELECT 1 FROM games_push WHERE type = 'finished'"),
            "the end's push",
        )
        assert firebase.take() == [("phone", "finished"), ("phone", "your_turn")]


def test_a_missing_key_file_gets_one_line(embedded):
    embedded.env["SHITHEAD_FIREBASE_CREDENTIALS"] = "nowhere.json"
    result = embedded.run("serve", "--port", 0)
    [line] = result.stderr.splitlines()
    assert result.returncode == 1
    assert "Cannot read SHITHEAD_FIREBASE_CREDENTIALS" in line
