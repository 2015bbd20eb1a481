"""A user's own house rules. They reach these functions already checked."""

from typing import Any
from uuid import UUID

from django.db import transaction

from accounts.actions import receipts
from accounts.actions.users import lock_user
from accounts.models import User
from config.lib.refusals import Refusal
from games.limits import MAX_SAVED_RULE_SETS
from games.models import SavedRules


@transaction.atomic
def save_rules(user: User, *, name: str, rule_set: str, rules: dict[str, Any]) -> SavedRules:
    """Saving the same again gives what is there, so that a retry makes no copy."""
    lock_user(user)
    new = SavedRules(user=user, name=name, rule_set=rule_set, rules=rules)
    if earlier := _twin_of(new, user):
        return earlier
    if user.saved_rules.count() >= MAX_SAVED_RULE_SETS:
        raise Refusal(
            "forbidden", f"You can save {MAX_SAVED_RULE_SETS} rule sets. Delete one first."
        )
    new.save(force_insert=True)
    return new


@transaction.atomic
def replace_rules(
    user: User, saved_id: UUID, *, name: str, rule_set: str, rules: dict[str, Any]
) -> SavedRules:
    lock_user(user)
    if not user.saved_rules.filter(pk=saved_id).update(name=name, rule_set=rule_set, rules=rules):
        raise _not_found()
    return user.saved_rules.get(pk=saved_id)


@transaction.atomic
def delete_rules(user: User, saved_id: UUID) -> None:
    lock_user(user)
    deleted, _ = user.saved_rules.filter(pk=saved_id).delete()
    if not deleted:
        raise _not_found()
    receipts.keep()


def hand_over(guest: User, account: User) -> None:
    """Give a locked account all that it lacks, even past the limit, so that nothing is lost."""
    lacking = [saved.pk for saved in guest.saved_rules.all() if not _twin_of(saved, account)]
    guest.saved_rules.filter(pk__in=lacking).update(user=account)


def _twin_of(saved: SavedRules, user: User) -> SavedRules | None:
    alike = user.saved_rules.filter(name=saved.name, rule_set=saved.rule_set)
    return next((other for other in alike if other.rules == saved.rules), None)


def _not_found() -> Refusal:
    return Refusal("not_found", "You have no such rule set.")
