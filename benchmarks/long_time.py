"""A player of many years: `uv run python -m benchmarks.long_time`.

Two users have five running games each. One has 100 finished games and the other 10,000, all copies
made by SQL among 50,000 of other people. Each call is timed for both in turn, in this process.
"""

import os
import statistics
import time

from benchmarks import rig
from config.lib.startup import set_up_django

SAMPLES = 200
FINISHED = (100, 10_000)


def veteran(service, finished):
    player, opponent = service.player(), service.player()
    for _ in range(6):
        game = player.create(players=2)
        opponent.call("POST", "/games/join", {"code": game["invite_code"]})
    opponent.move(game, {"type": "resign"})
    me, label = player.call("GET", "/me")["id"], f"of {finished}"
    earlier = "active_at - interval '1 hour' * (n + 1)"
    copies = {"name": f"'{label}'", "active_at": earlier, "host_id": f"'{me}'::uuid"}
    rig.copy_game(service, game["id"], finished - 1, label=label, **copies)
    rig.copy_game(service, game["id"], 25_000, label=f"not {label}", active_at=earlier)
    service.execute(
        f"UPDATE games_seat SET user_id = '{me}' FROM games_game "
        f"WHERE game_id = games_game.id AND name = '{label}' AND number = 0",
    )
    return me, player.http.headers["Authorization"]


def calls(user_id, authorization):
    from django.test import Client

    from accounts.models import User
    from games.actions.seating import check_room_for_a_game
    from games.live.inboxes import message_ids_of, revisions_of

    client = Client(SERVER_NAME="localhost", headers={"Authorization": authorization})
    user = User.objects.get(pk=user_id)
    have = client.post("/api/v1/me/sync", {}, "application/json").json()["games"]
    body = {"have": [{"id": game["id"], "revision": game["revision"]} for game in have]}
    return {
        "a sync": lambda: client.post("/api/v1/me/sync", body, "application/json").json()["games"],
        "the list": lambda: client.get("/api/v1/games").json()["results"],
        "open games": lambda: check_room_for_a_game(user),
        "the streams' check": lambda: (revisions_of([user.pk]), message_ids_of([user.pk])),
    }


def main():
    with rig.production() as service:
        service.serve("--no-worker")
        users = [veteran(service, finished) for finished in FINISHED]
        service.web.stop()
        service.execute(
            "UPDATE games_seat SET over_at = active_at FROM games_game "
            "WHERE game_id = games_game.id AND over_at IS NOT NULL",
        )
        service.execute("VACUUM ANALYZE")
        os.environ.update(service.env, SHITHEAD_LOG_LEVEL="warning")
        set_up_django()
        few, many = (calls(*user) for user in users)
        for name in few:
            times = [], []
            for _ in range(SAMPLES):
                for call, spent in zip((few[name], many[name]), times, strict=True):
                    started = time.perf_counter()
                    call()
                    spent.append(1000 * (time.perf_counter() - started))
            short, long = map(statistics.median, times)
            print(f"{name:<19} {short:5.1f} ms and {long:5.1f} ms: {long / short:.2f} times")


if __name__ == "__main__":
    main()
