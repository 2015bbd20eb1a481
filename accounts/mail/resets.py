"""Who gets a reset key. The size and number of mails are bounded, however many accounts match."""

from collections import defaultdict
from collections.abc import Iterator
from uuid import UUID

from django.core.mail import EmailMessage

from accounts.mail import wording
from accounts.queries import active_accounts
from config.lib.mail import mailbox_of, recipient_of

MAX_SPELLINGS = 3


def mails_for(typed: str) -> Iterator[EmailMessage]:
    """A mail server may tell `Ada@` from `ada@`, so each gets only its own accounts' keys."""
    accounts = active_accounts().order_by("created_at")
    ids: dict[str, list[UUID]] = defaultdict(list)
    for user_id, address in accounts.filter(mailbox=mailbox_of(typed)).values_list("id", "email"):
        ids[recipient_of(address)].append(user_id)
    # The spelling that was typed comes first, so that others cannot push it past the limit.
    first = recipient_of(typed)
    for recipient in sorted(ids, key=lambda it: (it != first, it != first.lower()))[:MAX_SPELLINGS]:
        listed = accounts.filter(id__in=ids[recipient][: wording.MAX_ACCOUNTS])
        yield wording.reset(recipient, listed, more=len(ids[recipient]) > wording.MAX_ACCOUNTS)
