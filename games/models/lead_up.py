import zlib
from collections.abc import Sequence
from typing import Self

import orjson
from django.db import models

from games.engine.moves import RESIGN
from games.engine.start import EarlierMove
from games.engine.state import State
from games.models.json_text import JsonTextField


class LeadUp(models.Model):
    """The moves that led to the frame that a game starts from.

    There may be thousands, so they have a table of their own, which no list and no move reads.
    """

    game = models.OneToOneField(
        "games.Game", models.CASCADE, primary_key=True, related_name="lead_up"
    )
    earlier_moves = models.BinaryField(help_text="JSON, compressed by zlib.")
    # These follow from the moves. They are stored so that only `verify` need replay them.
    state = JsonTextField(help_text="After the last of them.")
    resigned = JsonTextField(help_text="The seats that resigned on the way.")

    def __str__(self) -> str:
        return f"lead-up to game {self.pk}"

    @classmethod
    def of(cls, moves: Sequence[EarlierMove], state: State) -> Self:
        return cls(
            earlier_moves=zlib.compress(orjson.dumps([move.to_dict() for move in moves])),
            state=state.to_dict(),
            resigned=[seat for seat, move in moves if move == RESIGN],
        )

    @property
    def moves(self) -> list[EarlierMove]:
        return list(map(EarlierMove.from_dict, orjson.loads(zlib.decompress(self.earlier_moves))))

    def copy(self) -> Self:
        """For another game that starts from the same frame."""
        return type(self)(
            earlier_moves=self.earlier_moves, state=self.state, resigned=self.resigned
        )
