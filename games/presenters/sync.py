from accounts.models import User
from games.presenters.summaries import describe_invitation, summary
from games.presenters.views import Json
from games.queries.sync import Changes


def describe_changes(changes: Changes, user: User) -> Json:
    return {
        "games": [summary(game, user, changes.unread) for game in changes.games],
        "removed": changes.removed,
        "invitations": [describe_invitation(invitation) for invitation in changes.invitations],
        "unread": [{"id": game_id, "count": count} for game_id, count in changes.unread.items()],
        "counts": {
            "needs_you": changes.needs_you,
            "invitations": changes.invitation_count,
            "unread": changes.unread.total(),
            "notices": changes.notices,
        },
    }
