"""What a league's games tell it."""

from typing import Any

from games.engine.history import Source
from games.limits import MISSED_TURNS_THAT_RESIGN
from games.models import Game, NoticeType, Seat
from games.notify import notices
from leagues.actions.waking import locked, wake
from leagues.models import Status


def note_places(game: Game, **kwargs: Any) -> None:
    """Store a locked game's places. A worker does the rest, so that the move stays quick."""
    assert game.league is not None
    with locked(game.league) as league:
        table = league.tables.get(game=game)
        for seat, entrant, known in zip(game.seated, table.entrants, table.places, strict=True):
            if known is None and seat.place and seat.owner_id and _fell_silent(game, seat):
                was_active = league.entrants.filter(pk=entrant, active=True).update(active=False)
                if was_active and league.status == Status.RUNNING and league.round < league.rounds:
                    text = f"You missed your turns, so {league.name} goes on without you."
                    text += " Join it again to come back."
                    notices.tell(seat.owner_id, NoticeType.TIMED_OUT, text, league=league.pk)
        table.places, table.abandoned = [seat.place for seat in game.seated], game.abandoned
        table.save(update_fields=["places", "abandoned"])
        wake(league)


def _fell_silent(game: Game, seat: Seat) -> bool:
    """A game can end just before it would time a seat out, as when two are silent together."""
    last, missed = game.snapshot.last, game.snapshot.missed_turns[seat.number]
    everybody_left = game.abandoned and last is not None and last.source == Source.TIMEOUT
    return everybody_left or missed >= MISSED_TURNS_THAT_RESIGN - 1
