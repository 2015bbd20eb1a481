"""The staff's pages, with many games.

`uv run python -m benchmarks.admin` fills PostgreSQL by SQL. The games are spread over 90 days, and
one in fifty is running. To keep the filling short, only a tenth have seats and cards. Every ten of
those have four players of their own, each seen in the last 60 days. The figures are medians of
five, taken inside one Django process.
"""

import asyncio

import click

from benchmarks import rig
from benchmarks.stored_games import play_templates
from tests.system.deployments import CHECKOUT

DEVICES = """
INSERT INTO accounts_device (id, user_id, token_hash, user_agent, created_at, last_seen_at,
                             push_kind, push_address, push_rich)
SELECT gen_random_uuid(), id, md5(id::text), '', now(), now() - random() * interval '60 days',
       '', '', false
FROM accounts_user
"""

TIME_THE_PAGES = """
import statistics, time
from games.models import Seat
from moderation.actions.tally import tally
from tests.moderation.staff import Staff

def timed(name, work, times=5):
    taken = []
    for _ in range(times):
        started = time.perf_counter()
        answer = work()
        taken.append(time.perf_counter() - started)
        assert answer is None or answer.status_code == 200
    print(f"{name:<24}{statistics.median(taken) * 1000:>8.0f} ms")

timed("the first tally", tally, times=1)
timed("a later tally", tally)
staff, seat = Staff(), Seat.objects.order_by("pk").last()
timed("the front page", lambda: staff.get("/admin/"))
timed("unfinished games", lambda: staff.get("/admin/games/game/"))
timed("a player's games", lambda: staff.get("/admin/games/game/", {"q": seat.user_id}))
timed("a game", lambda: staff.page("game", seat.game_id))
timed("a search for a name", lambda: staff.get("/admin/accounts/user/", {"q": "nobody"}))
timed("a user", lambda: staff.page("user", seat.user_id))
"""


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(200, 10**7), default=10**6)
def main(games):
    with rig.production(PYTHONPATH=CHECKOUT) as service:
        finished, running = asyncio.run(play_templates(service.serve("--no-worker")))

        def copy(game, count, label, **columns):
            at = f"now() - n * interval '90 days' / {count}"
            times = {"active_at": at, "dealt_at": at, "finished_at": at}
            rig.copy_game(service, game, count, label=label, **times | columns)

        later = "now() + interval '1 hour'"
        copy(running, games // 50, "running", finished_at="NULL", due_at=later)
        copy(finished, games // 10 - games // 50, "seated")
        service.execute(f"DELETE FROM games_seat WHERE game_id = '{finished}'")
        bare = dict.fromkeys(("snapshot_data", "deck", "host_id"), "NULL")
        copy(finished, games - games // 10, "bare", **bare)
        service.execute(DEVICES)
        service.execute("VACUUM ANALYZE")
        result = service.run("manage", "shell", "--no-imports", "-c", TIME_THE_PAGES)
        assert result.returncode == 0, result.stderr
        print(result.stdout, end="")


if __name__ == "__main__":
    main()
