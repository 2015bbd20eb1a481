"""A full league is seated while others play: `uv run python -m benchmarks.seating`.

People at 16 four-seat tables move about every half second. The first round is seated by the
organiser's request, and the second by a worker. The status is 1 if either takes five seconds.
"""

import asyncio
import time

import click

from benchmarks import rig
from games.commands.load import Tally, percentiles, play_for
from leagues.limits import MAX_ENTRANTS
from tests.system.process import wait_for

THINK_SECONDS = 0.5
GOAL_SECONDS = 5


class League:
    def __init__(self, service, table_size):
        self.service, self.caller, self.tokens = service, service.player(), {}
        body = {"name": "Club", "table_size": table_size, "play": False}
        league = self.caller.call("POST", "/leagues", body)
        self.path = f"/leagues/{league['id']}"
        for _ in range(MAX_ENTRANTS):
            guest = self.caller.call("POST", "/auth/guest", {})
            self.tokens[guest["user"]["id"]] = guest["token"]
            self.post(guest["user"]["id"], "/leagues/join", {"code": league["invite_code"]})

    def post(self, user, path, body):
        headers = {"Authorization": f"Bearer {self.tokens[user]}"}
        self.caller.http.post(path, json=body, headers=headers).raise_for_status()

    def start(self):
        self.tables = self.caller.call("POST", f"{self.path}/start")["tables"]

    def end_all_but_one_seat(self):
        *others, self.last = [(one, it["game"]) for it in self.tables for one in it["users"][1:]]
        for seat in others:
            self.resign(*seat)

    def resign(self, user, game):
        self.post(user, f"/games/{game}/moves", {"type": "resign"})

    def end_the_round(self):
        self.resign(*self.last)
        dealt = "SELECT count(game_id) FROM leagues_table WHERE round = 2"
        wait_for(lambda: self.service.query(dealt) == [(len(self.tables),)], "seating", every=0.1)


async def beside(tables, work):
    """The seconds that `work` takes, and the people's moves meanwhile."""

    def timed():
        started = time.monotonic()
        work()
        return time.monotonic() - started

    task, tally = asyncio.create_task(asyncio.to_thread(timed)), Tally()
    await asyncio.gather(*(it.play(tally, lambda: not task.done(), THINK_SECONDS) for it in tables))
    return task.result(), tally


async def measure(service, league):
    async with rig.tables(service, 16) as tables:
        await asyncio.gather(*(table.deal() for table in tables))
        calm = await play_for(tables, 4, THINK_SECONDS)
        first = await beside(tables, league.start)
        await asyncio.to_thread(league.end_all_but_one_seat)
        return calm, [first, await beside(tables, league.end_the_round)]


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--table-size", type=click.IntRange(2, 5), default=4)
def main(table_size):
    with rig.production() as service:
        service.start()
        calm, rounds = asyncio.run(measure(service, League(service, table_size)))
    print(f"people's moves before  {percentiles(calm.answered)}, from {calm.moves}")
    for number, (seconds, busy) in enumerate(rounds, start=1):
        moves = f"{percentiles(busy.answered)}, from {busy.moves}"
        print(f"round {number} in {seconds:.1f} s       {moves}")
    errors = sum((busy.errors for _, busy in rounds), calm.errors)
    print(f"errors                 {dict(errors) or 0}")
    raise SystemExit(bool(errors) or any(seconds >= GOAL_SECONDS for seconds, _ in rounds))


if __name__ == "__main__":
    main()
