"""What a user must hear of, though it is neither a move nor a message."""

from uuid import UUID

from django.utils import timezone

from config.lib.refusals import mask_rude_name
from games.models import Notice, NoticeType
from games.news import announce
from games.notify import outbox
from games.queries.notices import KEPT_FOR, notices_of


def tell(
    user_id: UUID, type: NoticeType, text: str, game: UUID | None = None, league: UUID | None = None
) -> None:
    """Call this in the transaction of what it tells. The text is plain English."""
    text = mask_rude_name(text)
    notice = Notice.objects.create(user_id=user_id, type=type, text=text, game=game, league=league)
    outbox.record_notice(notice)
    announce.after_commit(announce.InboxChanged(user_id))


def mark_read(user_id: UUID, notice_id: int) -> None:
    notices_of(user_id).filter(pk__lte=notice_id, read=False).update(read=True)


def forget_old() -> None:
    Notice.objects.filter(at__lte=timezone.now() - KEPT_FOR).delete()
