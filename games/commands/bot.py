import asyncio
import logging
import os
import signal
from contextlib import suppress
from urllib.parse import urlsplit

import click

from games.commands import strategy
from games.commands.connection import BROKEN, Connection, Refused, ShutOut
from games.commands.runner import Runner

logger = logging.getLogger(__name__)

TOKEN = "SHITHEAD_BOT_TOKEN"  # It is no option, since other users can read a command line.


@click.command(context_settings={"show_default": True})
@click.argument("file", type=click.Path(exists=True, dir_okay=False))
@click.argument("url")
@click.option("--league", "leagues", metavar="CODE", multiple=True, help="Enter this league first.")
@click.option(
    "--think-seconds",
    type=click.FloatRange(0.01, 3600),
    default=10,
    help="For each choice. After that, a simple move is made instead.",
)
def bot(file: str, url: str, leagues: tuple[str, ...], think_seconds: float) -> None:
    """Play a strategy's FILE on the server at URL, until stopped.

    It accepts every invitation, and plays all of its games at once. SHITHEAD_BOT_TOKEN must hold
    the token of a bot account.
    """
    token = os.environ.get(TOKEN, "").strip()
    if not token.isalnum():
        raise click.UsageError(f"Set {TOKEN} to the token that making the bot gave you.")
    if not _is_an_origin(url):
        raise click.BadParameter(
            "Give the server's address, such as https://palace.example.", param_hint="URL"
        )
    strategy.load(file)
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s", datefmt="%H:%M:%S")
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    with suppress(KeyboardInterrupt):
        asyncio.run(_play(file, url, token, leagues, think_seconds))


def _is_an_origin(url: str) -> bool:
    try:
        parts = urlsplit(url)
        is_web = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        return False
    return bool(is_web) and not (parts.username or parts.query or parts.fragment)


async def _play(file: str, url: str, token: str, leagues: tuple[str, ...], seconds: float) -> None:
    api = Connection(url, token)
    try:
        await _begin(api, url, leagues)
        await Runner(api, file, seconds).run()
    except* ShutOut as stopped:
        raise stopped.exceptions[0] from None
    finally:
        await api.close()


async def _begin(api: Connection, url: str, leagues: tuple[str, ...]) -> None:
    """A first call that fails is most likely a wrong address, so it is not repeated."""
    try:
        me = await api.call_once("GET", "me")
    except (*BROKEN, Refused) as error:
        raise click.ClickException(f"No server answers at {url}: {error}") from None
    if not me.get("bot"):
        raise click.ClickException(f"{TOKEN} is a person's token. Make a bot, and use its token.")
    for code in leagues:
        try:
            league = await api.call("POST", "leagues/join", {"code": code})
            logger.info("Entered the league %s.", league["name"])
        except Refused as refused:  # A restart after the league's end must still play other games.
            logger.error("Cannot enter the league %s. %s", code, refused)
    logger.info("Playing as %s. Invite the username %s to a table.", me["name"], me["username"])
