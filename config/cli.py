"""The `shithead` command. Each subcommand is imported only when it is asked for."""

from pkgutil import resolve_name

import click

# A command that needs Django calls `set_up_django` or `set_up_database` of config.lib.startup.
COMMANDS = {
    "serve": "config.commands.service:serve",
    "worker": "config.commands.service:worker",
    "beat": "config.commands.service:beat",
    "manage": "config.commands.service:manage",
    "bench": "games.commands.bench:bench",
    "backup": "config.commands.storage:backup",
    "import-sqlite": "config.commands.storage:import_sqlite",
    "verify": "games.commands.verify:verify",
    "pack": "games.commands.pack:pack",
    "suspend": "moderation.commands:suspend",
    "reset-second-factor": "moderation.commands:reset_second_factor",
    "replay": "games.commands.replay:replay",
    "arena": "games.commands.arena:arena",
    "bot": "games.commands.bot:bot",
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return resolve_name(COMMANDS[cmd_name]) if cmd_name in COMMANDS else None


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="shithead", message="%(package)s %(version)s")
def main() -> None:
    """A server for the card game Shithead. Start with `shithead serve`."""
