from typing import Self

from django.db import models

from games.engine import moves
from games.engine.events import Event
from games.engine.history import Entry, Snapshot, Source
from games.models.game import Game
from games.models.json_text import JsonTextField

# The log keeps the snapshot after every this many moves, so that no replay need start far back.
CHECKPOINT_MOVES = 32


class Move(models.Model):
    """One line of a game's log. Rows are only ever added, and name seats, not people."""

    # The unique constraint indexes the foreign key.
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    version = models.PositiveIntegerField()
    revision = models.PositiveIntegerField()
    seat = models.PositiveSmallIntegerField()
    source = models.CharField(max_length=16)
    at = models.DateTimeField()
    move = models.JSONField()
    events = JsonTextField(help_text="Secrets included.")
    checkpoint = JsonTextField(
        null=True, blank=True, help_text="The snapshot after it. No reader may count on one."
    )

    class Meta:
        ordering = ["version"]
        constraints = [models.UniqueConstraint(fields=["game", "version"], name="move_version")]

    def __str__(self) -> str:
        return f"move {self.version}"

    @classmethod
    def leading_to(cls, game: Game, snapshot: Snapshot, revision: int) -> Self:
        entry = snapshot.last
        assert entry is not None
        return cls(
            game_id=game.pk,
            version=entry.version,
            revision=revision,
            seat=entry.seat,
            source=entry.source,
            at=entry.at,
            move=entry.move.to_dict(),
            events=[event.to_dict() for event in entry.events],
            checkpoint=None if entry.version % CHECKPOINT_MOVES else snapshot.to_dict(),
        )

    @property
    def entry(self) -> Entry:
        move, events = moves.Move.from_dict(self.move), tuple(map(Event.from_dict, self.events))
        return Entry(self.version, self.seat, Source(self.source), self.at, move, events)
