"""Accounts for people's own programs. A bot has one token, and no password or address."""

from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction

from accounts import names
from accounts.actions import jobs, receipts
from accounts.actions.deletion import close_accounts
from accounts.actions.devices import revoke
from accounts.actions.restrictions import check_not_muted
from accounts.actions.sign_in import Session, open_session
from accounts.actions.users import lock_caller
from accounts.models import MAX_BOTS, Device, User
from accounts.queries import bots_of
from config.lib.refusals import Refusal


def create(caller: Device, username: str, name: str | None) -> Session:
    try:
        with transaction.atomic():
            owner = lock_caller(caller)
            if owner.is_guest:
                raise Refusal("forbidden", "A bot needs an owner with an account. Register first.")
            check_not_muted(owner)
            if bots_of(owner).count() >= MAX_BOTS:
                raise Refusal("forbidden", f"You can have {MAX_BOTS} bots. Delete one first.")
            bot = User.objects.create(
                username=names.normalize_username(username),
                name=name or names.name_for(username),
                password=make_password(None),
                is_bot=True,
                owner=owner,
            )
            return open_session(bot, None, "")
    except IntegrityError:
        raise Refusal("username_taken", "That username is taken. Choose another.") from None


@transaction.atomic
def replace_token(owner: User, bot_id: UUID) -> Session:
    bot = _lock_bot(owner, bot_id)
    revoke(bot.devices.all())
    return open_session(bot, None, "")


def delete(owner: User, bot_id: UUID) -> None:
    with transaction.atomic():
        [job] = close_accounts([_lock_bot(owner, bot_id)])
        receipts.keep()
    jobs.begin(job)


def _lock_bot(owner: User, bot_id: UUID) -> User:
    if bot := bots_of(owner).select_for_update(no_key=True).filter(pk=bot_id).first():
        return bot
    raise Refusal("not_found", "You have no bot with that id.")
