from games.models import Notice
from games.presenters.views import Json


def describe_notice(notice: Notice) -> Json:
    return {
        "id": notice.pk,
        "type": notice.type,
        "text": notice.text,
        "game": notice.game,
        "league": notice.league,
        "at": notice.at,
        "read": notice.read,
    }
