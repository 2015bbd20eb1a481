"""Rebuilds a stored game from its log, and says where the two disagree."""

import math
import zlib
from collections.abc import Iterator

from games.engine.deal import check_deck, deck_hash
from games.engine.errors import IllegalMove, Invalid
from games.engine.history import Snapshot, is_void
from games.engine.start import first_state
from games.models import Game, PackedLog, Status
from games.models.packed_log import Line, checksum_of
from games.queries import log
from games.queries.replays import record_of
from games.skill import Skill, after_game, is_too_easy, without_gain

# The last digits of exp and sqrt differ between systems.
_SKILL_TOLERANCE = 1e-6

_UNREADABLE = (
    AssertionError,
    AttributeError,
    Invalid,
    LookupError,
    TypeError,
    ValueError,
    zlib.error,
)


class BrokenLog(Exception):
    """The log cannot be followed any further. The message says why."""


def checked_replay(game: Game) -> Iterator[tuple[Line, Snapshot]]:
    """Each line of the whole log, with the snapshot after it. It may raise `BrokenLog`."""
    snapshot = game.first_snapshot()
    for line, stored in log.lines_with_entries(game):
        if line.version != snapshot.version + 1:
            raise BrokenLog(f"move {snapshot.version + 1} is missing from the log")
        try:
            snapshot = snapshot.after(*line.step)
        except IllegalMove as refusal:
            raise BrokenLog(f"move {line.version} is against the rules ({refusal.code})") from None
        if stored and snapshot.last != stored:
            raise BrokenLog(f"the events of move {line.version} disagree with the rules")
        yield line, snapshot
    if snapshot.version != game.version:
        raise BrokenLog(
            f"it is at version {game.version}, but its log has {snapshot.version} moves"
        )


def faults_of(game: Game) -> list[str]:
    """List a game's faults. This takes several reads, so it is certain only under the lock."""
    faults: list[str] = []
    try:
        faults.extend(_faults(game))
    except BrokenLog as fault:
        return [*faults, str(fault)]
    except _UNREADABLE as error:
        return [unreadable(error)]
    return faults


def unreadable(error: Exception) -> str:
    return f"its stored data is unreadable ({error!r})"


def _faults(game: Game) -> Iterator[str]:
    if not game.dealt:
        if game.version or game.stored_snapshot or log.lines(game):
            yield f"it has been played, but its status is {game.status}"
        return
    yield from _deck_faults(game)
    if game.from_frame:
        yield from _lead_up_faults(game)
    if game.packed and (fault := _packed_fault(game)):
        yield fault
        return
    snapshot = game.first_snapshot()
    for line, snapshot in checked_replay(game):
        if line.checkpoint and Snapshot.from_dict(game.rules, line.checkpoint) != snapshot:
            yield f"the checkpoint at move {line.version} disagrees with its log"
    yield from _outcome_faults(game, snapshot)
    # Games that older versions finished are never void, so only one direction can be checked.
    if game.abandoned:
        if not (game.void and record_of(game).ends_abandoned()):
            yield "it is marked as abandoned, but was not"
    elif game.void and not is_void(log.entries(game)):
        yield "it is void, but two seats played"
    if game.rated and game.status == Status.FINISHED and not game.void:
        yield from _rating_faults(game, snapshot)


def _packed_fault(game: Game) -> str | None:
    if (packed := PackedLog.objects.filter(game=game).first()) is None:
        return "its packed log is missing"
    try:
        same = checksum_of(log.entries(game)) == packed.checksum
    except IllegalMove as refusal:
        return f"a packed move is against the rules ({refusal.code})"
    return None if same else "its events are no longer those that were played"


def _lead_up_faults(game: Game) -> Iterator[str]:
    state = first_state(game.rules, game.players, game.stored_deck, game.position, game.led_up_by)
    if state != game.first_snapshot().state:
        yield "its first state disagrees with its earlier moves"


def _deck_faults(game: Game) -> Iterator[str]:
    if game.stored_deck is None:
        return
    try:
        check_deck(game.rules, game.stored_deck)
    except Invalid:
        yield "its deck is not a full pack"
    unsalted = (game.imported or game.practice) and not game.salt
    if game.deck_hash != ("" if unsalted else deck_hash(game.salt, game.stored_deck)):
        yield "its deck hash disagrees with its deck and salt"


def _outcome_faults(game: Game, snapshot: Snapshot) -> Iterator[str]:
    rebuilt = Game()
    rebuilt.set_snapshot(snapshot)
    if game.stored_snapshot != rebuilt.snapshot_data:
        yield "its snapshot disagrees with its log"
    if (game.status, game.waiting) != (rebuilt.status, rebuilt.waiting):
        yield "its status or turn disagrees with its log"
    if (places := [seat.place for seat in game.seated]) != snapshot.state.places:
        yield f"its places are {places}, but its log gives {snapshot.state.places}"


def _rating_faults(game: Game, snapshot: Snapshot) -> Iterator[str]:
    steps = [(seat.skill_before, seat.skill_after) for seat in game.seated]
    if not all(before and after for before, after in steps):
        yield "it is rated, but a seat has no rating step"
        return
    places = [place for place in snapshot.state.places if place]
    skills = [Skill(*before) for before, _ in steps]
    unmoved = all(before == after for before, after in steps)
    if unmoved and not game.quick and is_too_easy(skills, places):
        return
    expected = [
        without_gain(old, new) if seat.suspended else new
        for seat, old, new in zip(game.seated, skills, after_game(skills, places), strict=True)
    ]
    for seat, (skill, (_, after)) in enumerate(zip(expected, steps, strict=True)):
        pairs = zip(skill, after, strict=True)
        if not all(math.isclose(one, other, abs_tol=_SKILL_TOLERANCE) for one, other in pairs):
            yield f"the rating step of seat {seat} disagrees with the places"
