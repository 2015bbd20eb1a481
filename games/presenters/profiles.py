from dataclasses import asdict

from games.models import Rating, RatingStep
from games.presenters.views import Json
from games.queries.profiles import Profile, Standing
from games.queries.ratings import Lacks
from games.skill import shown_rating


def describe_profile(profile: Profile) -> Json:
    return {
        "id": profile.user.pk,
        "name": profile.user.name,
        "bot": profile.user.is_bot,
        "rule_sets": [_describe_standing(standing) for standing in profile.standings],
    }


def _describe_standing(standing: Standing) -> Json:
    return {
        "rule_set": standing.rule_set,
        **asdict(standing.counts),
        "rating": standing.rating,
        "against_people": asdict(standing.against_people),
    }


def describe_step(step: RatingStep) -> Json:
    return {"at": step.at, "rating": shown_rating(step.mu)}


def describe_leader(leader: Rating, rank: int | None) -> Json:
    return {
        "rank": rank,
        "user": leader.user_id,
        "name": leader.user.name,
        "rating": shown_rating(leader.mu),
        "games": leader.games,
    }


def describe_own_place(rating: Rating, place: int | Lacks) -> Json:
    if isinstance(place, Lacks):
        unrated = {} if rating.pk else {"rating": None}
        return describe_leader(rating, None) | unrated | {"lacks": place._asdict()}
    return describe_leader(rating, place)
