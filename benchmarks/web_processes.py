"""A move's CPU with one web process and with four: `uv run python -m benchmarks.web_processes`.

Three services each play the games of `move_cpu`, and take turns of one second, so that drift hits
them alike. A table's moves and streams all keep to one process.
"""

import asyncio
import time
from contextlib import AsyncExitStack

from benchmarks import rig
from games.commands.load import Tally, play_for
from tests.system.deployments import url_of

GAMES, WARM_UP_SECONDS, SECONDS = 16, 4, 45
# How many web processes run, and how many of them have tables.
LAYOUTS = ((1, 1), (4, 1), (4, 4))


async def start(stack, processes, busy):
    service = stack.enter_context(rig.production(SHITHEAD_RATE_LIMITS="on")).start()
    more = [service.spawn("serve", "--port", 0, "--no-worker") for _ in range(processes - 1)]
    service.more_web = more
    more_urls = [url_of(web) for web in more][: busy - 1]
    tables = await stack.enter_async_context(rig.tables(service, GAMES, more_urls))
    await play_for(tables, WARM_UP_SECONDS)
    return service, tables


async def main():
    async with AsyncExitStack() as stack:
        started = [await start(stack, *layout) for layout in LAYOUTS]
        runs = [(service, tables, rig.cpu_ms(service), Tally()) for service, tables in started]
        end = time.monotonic() + SECONDS
        while time.monotonic() < end:
            for _, tables, _, tally in runs:
                await play_for(tables, 1, tally=tally)
        for (processes, busy), (service, _, before, tally) in zip(LAYOUTS, runs, strict=True):
            used = rig.cpu_ms(service)
            each = {name: (used[name] - before[name]) / tally.moves for name in used}
            print(f"{processes} processes, {busy} with tables: {sum(each.values()):.2f} ms a move")
            print("  " + ", ".join(f"{name} {ms:.2f}" for name, ms in each.items()))
            print(f"  {tally.moves} moves, errors {dict(tally.errors) or 0}")


if __name__ == "__main__":
    asyncio.run(main())
