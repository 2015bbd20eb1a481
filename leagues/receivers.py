"""What leagues hear from accounts and games."""

from typing import Any
from uuid import UUID

from accounts.actions import jobs
from accounts.models import Job, User
from games import signals
from games.queries.personal_data import SECTIONS, Section
from leagues.actions import people, results
from leagues.models import Entrant, League
from leagues.queries import leagues_of


def connect() -> None:
    for kind in Job.Kind.MERGE, Job.Kind.DELETE, Job.Kind.SHUT_OUT, Job.Kind.SUSPEND:
        jobs.add_step(kind, "leagues", people.follow_user)
    signals.league_seat_placed.connect(results.note_places)
    signals.watching_league.connect(_may_watch)
    SECTIONS["leagues_organised"] = Section(League, "organiser", only=("id", "name", "created_at"))
    SECTIONS["leagues_entered"] = Section(Entrant)


def _may_watch(league_id: UUID, user: User, **kwargs: Any) -> bool:
    return leagues_of(user).filter(pk=league_id).exists()
