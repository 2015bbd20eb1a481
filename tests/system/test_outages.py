import time
from datetime import UTC, datetime, timedelta

from tests.system.process import wait_for


def test_with_only_the_web_process_down_nobody_is_timed_out(production):
    ada, bob = production.start().player(), production.player()
    game = ada.create(players=2, rated=True, turn_seconds=5)
    bob.call("POST", "/games/join", {"code": game["invite_code"]})
    production.web.kill()
    time.sleep(8)
    assert production.stored(game, "version") == 0
    restarted = datetime.now(UTC)
    production.serve("--no-worker")
    wait_for(lambda: datetime.fromisoformat(ada.view(game)["deadline"]) > restarted, "the time")
    wait_for(lambda: ada.view(game)["version"], "the clock to run again")
    assert datetime.fromisoformat(ada.view(game)["last_move"]["at"]) > restarted + timedelta(
        seconds=1
    )
