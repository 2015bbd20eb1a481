import zlib
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime, timedelta
from itertools import accumulate, pairwise
from typing import Any, NamedTuple, Self

import orjson
from django.db import models
from django.utils.functional import cached_property

from games.engine.history import Entry, Source
from games.engine.moves import Move, MoveType
from games.engine.record import Step
from games.models.packed_json import PackedJsonField

_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_MICROSECOND = timedelta(microseconds=1)
_FIRST_LETTER = ord("A")


class Line(NamedTuple):
    """A move as a replay needs it. The engine makes its events again."""

    version: int
    revision: int
    step: Step
    checkpoint: dict[str, Any] | None  # The snapshot after the move, if the log keeps it.


class PackedLog(models.Model):
    """A finished game's whole log, in place of its `Move` rows.

    Like values compress best side by side, so `columns` is a list of:
    - each different seat, source and move, without its cards;
    - a letter for each move, which says which of those it is;
    - each move's cards, run together, with a space between two moves;
    - how many revisions, and how many microseconds, each move came after the one before;
    - the checkpoints, each with its version. The last is in the game's own row instead.
    """

    game = models.OneToOneField(
        "games.Game", models.CASCADE, primary_key=True, related_name="packed_log"
    )
    columns = PackedJsonField()
    checksum = models.PositiveBigIntegerField(help_text="Of the events, as they were played.")

    def __str__(self) -> str:
        return f"log of game {self.pk}"

    @classmethod
    def of(cls, lines: Sequence[Line], checksum: int) -> Self:
        kinds: dict[bytes, int] = {}
        letters, cards = [], []
        for seat, move, source, _ in (line.step for line in lines):
            bare = move.to_dict()
            cards.append("".join(bare.pop(_cards_field(move.type), ())))
            kind = kinds.setdefault(orjson.dumps([seat, source, bare]), len(kinds))
            letters.append(chr(_FIRST_LETTER + kind))
        columns = [
            list(map(orjson.loads, kinds)),
            "".join(letters),
            " ".join(cards),
            _gaps(line.revision for line in lines),
            _gaps((line.step.at - _EPOCH) // _MICROSECOND for line in lines),
            [[line.version, line.checkpoint] for line in lines if line.checkpoint],
        ]
        return cls(columns=columns, checksum=checksum)

    @cached_property
    def checkpoints(self) -> dict[int, dict[str, Any]]:
        return dict(self.columns[-1])

    def lines(self, first: int, last: int) -> list[Line]:
        kinds, letters, all_cards, revision_gaps, time_gaps, _ = self.columns
        rows = zip(
            letters,
            all_cards.split(" "),
            accumulate(revision_gaps),
            accumulate(time_gaps),
            strict=True,
        )
        first, checkpoints, lines = max(first, 1), self.checkpoints, []
        for version, row in enumerate(list(rows)[first - 1 : last], start=first):
            letter, run, revision, microseconds = row
            seat, source, bare = kinds[ord(letter) - _FIRST_LETTER]
            move = Move.from_dict({**bare, _cards_field(bare["type"]): split_cards(run)})
            step = Step(seat, move, Source(source), _EPOCH + microseconds * _MICROSECOND)
            lines.append(Line(version, revision, step, checkpoints.get(version)))
        return lines


def checksum_of(entries: Iterable[Entry]) -> int:
    events = [[event.to_dict() for event in entry.events] for entry in entries]
    return zlib.crc32(orjson.dumps(events, option=orjson.OPT_SORT_KEYS))


def split_cards(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(0, len(run), 2)]


def _cards_field(kind: str) -> str:
    return "face_up" if kind == MoveType.READY else "cards"


def _gaps(numbers: Iterable[int]) -> list[int]:
    return [later - earlier for earlier, later in pairwise([0, *numbers])]
