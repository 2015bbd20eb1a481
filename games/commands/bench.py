import asyncio
import ipaddress
import math
import time
from urllib.parse import SplitResult, urlsplit

import click

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS


@click.command(context_settings={"show_default": True})
@click.argument("url", default="http://127.0.0.1:8000")
@click.option("--games", type=click.IntRange(1, 200), default=16, help="Games at a time.")
@click.option("--players", type=click.IntRange(MIN_PLAYERS, MAX_PLAYERS), default=4)
@click.option("--seconds", type=click.IntRange(1, 600), default=15)
@click.option(
    "--think", type=click.FloatRange(0, 10), default=0.0, help="Mean seconds before each move."
)
def bench(url: str, games: int, players: int, seconds: int, think: float) -> None:
    """Load a server on this machine with real games, and print how it coped.

    Every seat has its stream open. The guests and their games stay in the server's database, so
    use one that you can throw away. The status is 1 if there were errors.
    """
    if math.isnan(think):
        raise click.BadParameter("nan is not a number.", param_hint="--think")
    if not asyncio.run(_run(loopback(url), games, players, seconds, think)):
        raise SystemExit(1)


def loopback(url: str) -> SplitResult:
    """No name is looked up, so none can lead off this machine."""
    try:
        parts = urlsplit(url)
        host = "127.0.0.1" if parts.hostname == "localhost" else parts.hostname or ""
        plain = parts.scheme == "http" and parts.path.rstrip("/") in ("", "/api/v1")
        if plain and ipaddress.ip_address(host).is_loopback:
            host = f"[{host}]" if ":" in host else host
            return urlsplit(f"http://{host}:{80 if parts.port is None else parts.port}")
    except ValueError:
        pass
    raise click.BadParameter(
        "It must be on this machine and have no path, such as http://127.0.0.1:8000.",
        param_hint="URL",
    )


async def _run(address: SplitResult, games: int, players: int, seconds: int, think: float) -> bool:
    """Print the results, and say whether there were no errors."""
    # Imported late, as `shithead --help` would wait for aiohttp.
    from games.commands.load import FAILURES, Table, describe, percentiles, play_for

    tables = [Table(address.geturl(), players) for _ in range(games)]
    try:
        for table in tables:
            await table.deal()
        started = time.monotonic()
        tally = await play_for(tables, seconds, think)
        elapsed = time.monotonic() - started
    except FAILURES as error:
        raise click.ClickException(
            f"Cannot start a game on port {address.port} ({describe(error)}). "
            "Is `shithead serve` running there, with SHITHEAD_RATE_LIMITS=off?"
        ) from None
    finally:
        for table in tables:
            await table.close()
    click.echo(f"{games} games of {players} for {elapsed:.1f} s, {tally.finished} played out")
    click.echo(f"moves      {tally.moves}, {tally.moves / elapsed:.0f} a second")
    if tally.delivered:
        click.echo(f"answered   {percentiles(tally.answered)}")
        click.echo(f"delivered  {percentiles(tally.delivered)} (to every seat's stream)")
    click.echo(f"errors     {tally.errors.total()}")
    for reason, count in tally.errors.most_common():
        click.echo(f"  {count} x {reason}")
    return not tally.errors
