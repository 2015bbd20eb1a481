from uuid import UUID

from django.db.models import Count, F, Q

from accounts.models import User
from config.http.problems import Problem
from games.engine.rule_sets import RULE_SETS
from games.models import Status
from games.queries.views import Json
from games.skill import Skill


def profile(user_id: UUID) -> Json:
    """What anyone may know of a user. Practice games do not count."""
    user = User.objects.filter(pk=user_id, deleting_since__isnull=True).first()
    if user is None:
        raise Problem("not_found", "There is no such user.")
    finished = user.seats.filter(game__status=Status.FINISHED, game__position__isnull=True)
    tallies = finished.values(rule_set=F("game__rule_set")).annotate(
        games=Count("pk"),
        wins=Count("pk", filter=Q(place=1)),
        losses=Count("pk", filter=Q(place=F("game__players"))),
    )
    played = {tally["rule_set"]: tally for tally in tallies}
    ratings = {row.rule_set: Skill(row.mu, row.sigma).rating for row in user.ratings.all()}
    return {
        "id": user.pk,
        "name": user.name,
        "rule_sets": [
            {
                **played.get(name, {"rule_set": name, "games": 0, "wins": 0, "losses": 0}),
                "rating": ratings.get(name),
            }
            for name in RULE_SETS
        ],
    }
