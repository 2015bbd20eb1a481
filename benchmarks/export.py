"""The web process's memory while one user's data is exported.

`uv run python -m benchmarks.export` plays one game, and copies it by SQL with all its moves. It
exports a few games to warm the process up, adds the rest, and exports again. Meanwhile it reads the
process's resident memory after every part, and a second client asks for a game again and again.
"""

import statistics
import time
from concurrent.futures import ThreadPoolExecutor

import click

from benchmarks import rig

FEW = 100


def add_copies(service, game, user, count, label):
    rig.copy_game(service, game["id"], count, label=label, last_moves=game["version"])
    service.execute(f"UPDATE games_seat SET user_id = '{user}' WHERE number = {game['you']}")
    service.execute("ANALYZE")


def export(service, player):
    """The games and bytes that came, and the resident memory after each part."""
    games, size, memory = 0, 0, []
    with player.http.stream("GET", "/me/export") as response:
        for line in response.raise_for_status().iter_lines():
            games, size = games + ('"record":{' in line), size + len(line) + 1
            if size // 2**16 >= len(memory):
                memory.append(rig.resident_mb(service.web.child.pid))
    return games, size, memory


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--games", type=click.IntRange(FEW + 1, 50_000), default=5000)
def main(games):
    with rig.production() as service:
        player = service.start().player()
        game = player.play_to_the_end(player.create(bots=["easy"]))
        user = player.call("GET", "/me")["id"]
        print(f"Each game has {game['version']} moves.")
        for total, more in ((FEW, FEW - 1), (games, games - FEW)):
            add_copies(service, game, user, more, f"up to {total}")
            before, started, waits = rig.resident_mb(service.web.child.pid), time.perf_counter(), []
            with ThreadPoolExecutor(1) as thread:
                exporting = thread.submit(export, service, player)
                while not (waits and exporting.done()):
                    waits.append(player.http.get(f"/games/{game['id']}").elapsed.total_seconds())
                    time.sleep(0.1)
            found, size, memory = exporting.result()
            assert found == total, found
            seconds = time.perf_counter() - started
            print(
                f"{total:>6,} games: {size / 2**20:.1f} MB in {seconds:.1f} s."
                f" Resident: {before:.1f} MB before, {max(memory):.1f} at most,"
                f" {memory[-1]:.1f} at the end."
                f" A view meanwhile: {statistics.median(waits) * 1000:.0f} ms."
            )


if __name__ == "__main__":
    main()
