"""What the operator's webhook hears of a league."""

from games.notify.channels import webhook
from leagues.models import League
from leagues.presenters import describe_league
from leagues.queries import with_counts


def record(type: str, league: League, text: str) -> None:
    """The URL may be a chat room's, so the code that lets people in is left out."""
    if webhook.is_wanted(type):
        data = describe_league(with_counts(League.objects.all()).get(pk=league.pk))
        del data["invite_code"], data["invite_url"]
        webhook.record(type, data, text)
