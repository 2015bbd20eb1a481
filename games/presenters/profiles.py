from games.presenters.views import Json
from games.queries.profiles import Profile


def describe_profile(profile: Profile) -> Json:
    return {
        "id": profile.user.pk,
        "name": profile.user.name,
        "rule_sets": [standing._asdict() for standing in profile.standings],
    }
