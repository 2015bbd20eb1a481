"""The mistakes that a user can solve as puzzles."""

from collections.abc import Iterator
from typing import Any
from uuid import UUID

from accounts.models import User
from config.lib.refusals import Refusal
from games.models import Game, Mistake
from games.queries.mistakes import mistakes_of
from games.queries.replays import past_snapshots


def mistakes_in(game: Game, seat: int, decisions: list[dict[str, Any]]) -> Iterator[Mistake]:
    """Unsaved rows. A bot's mistakes are nobody's, unless the game is someone's import."""
    marked = {decision["version"]: decision for decision in decisions if decision["mistake"]}
    if not marked or not (game.imported or game.seated[seat].user_id):
        return
    assert game.finished_at is not None
    for before, revision in past_snapshots(game, min(marked) - 1, max(marked) - 1):
        if decision := marked.get(before.version + 1):
            yield Mistake(
                seat=game.seated[seat],
                version=decision["version"],
                finished_at=game.finished_at,
                decision=decision,
                chosen_from=[before.to_dict(), revision],
            )


def replace_mistakes(game: Game, seat: int, mistakes: list[Mistake]) -> None:
    """Take the place of an earlier analysis's mistakes. One that was solved stays, and stays so."""
    unsolved = Mistake.objects.filter(seat=game.seated[seat], solved=False)
    unsolved.exclude(version__in=[mistake.version for mistake in mistakes]).delete()
    Mistake.objects.bulk_create(
        mistakes,
        update_conflicts=True,
        unique_fields=["seat", "version"],
        update_fields=["decision"],
    )


def set_solved(user: User, game_id: UUID, version: int, *, solved: bool) -> None:
    if not mistakes_of(user).filter(seat__game=game_id, version=version).update(solved=solved):
        raise Refusal("not_found", "You have no mistake at this move of this game.")
