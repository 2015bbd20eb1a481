"""Signing in with a provider, and linking one to an account. Addresses play no part."""

from contextlib import suppress

from django.conf import settings
from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.utils import timezone

from accounts.actions import receipts
from accounts.actions.apple_tokens import keep_code, remove_identities
from accounts.actions.devices import cancel_transfers, revoke
from accounts.actions.proof import Proof, use_up
from accounts.actions.restrictions import check_not_suspended
from accounts.actions.sign_in import Session, begin_merges, open_session
from accounts.actions.users import lock_caller, lock_row
from accounts.models import WAY_IN_COUNTS_AFTER, Device, Identity, User
from accounts.oidc.tokens import IdToken
from config.lib import codes, rate_limits
from config.lib.refusals import Refusal


def _identity(token: IdToken) -> QuerySet[Identity]:
    return Identity.objects.filter(issuer=token.issuer, subject=token.subject)


def is_linked(token: IdToken, user: User) -> bool:
    return _identity(token).filter(user=user).exists()


def check_has_account(token: IdToken) -> None:
    if not _identity(token).exists():
        raise Refusal("not_found", "No account here signs in with that identity.")


def sign_in(token: IdToken, guest: Device | None, user_agent: str, network: str) -> Session:
    if not _identity(token).exists():
        rate_limits.spend("sign_ups", network)
        # If another device has just made the account, this one logs in to it.
        with suppress(IntegrityError):
            return _register(token, guest, user_agent)
    with transaction.atomic():
        use_up(token)
        keep_code(token)
        identity = _identity(token).select_related("user").first()
        user = lock_row(identity.user) if identity else None
        if user is None or user.deleting_since or not is_linked(token, user):
            raise Refusal("unavailable", "This account is being changed. Try again.")
        check_not_suspended(user)
        session = open_session(user, guest.user if guest else None, user_agent)
    begin_merges(user)
    return session


@transaction.atomic
def _register(token: IdToken, guest: Device | None, user_agent: str) -> Session:
    """A guest becomes the account, and so keeps their id, name and games."""
    user = lock_caller(guest) if guest else User(password=make_password(None))
    if not user.is_guest:
        raise Refusal("forbidden", "You have just registered. Send proof to link this identity.")
    user.username = f"player-{codes.generate(10).lower()}"
    # A guest's address took no proof. If a borrower set it, a reset would give them the account.
    user.set_email("")
    user.save()
    _add(token, user)
    keep_code(token)
    if guest:
        cancel_transfers(user)
        revoke(user.devices.filter(id=guest.id))
    return open_session(user, None, user_agent)


def link(token: IdToken, proof: Proof) -> User:
    try:
        with transaction.atomic():
            user = proof.lock_user()
            receipts.keep(proof.device.id)
            keep_code(token)
            if is_linked(token, user):
                if proof.token is None or proof.token.digest != token.digest:
                    use_up(token)
                return user
            own = user.identities.filter(provider=token.provider)
            if own.filter(issuer=token.issuer).exists():
                detail = f"You have another identity at {token.provider}. Unlink that one first."
                raise Refusal("identity_taken", detail)
            remove_identities(own)  # The settings have given this name to another issuer.
            _add(token, user)
            return user
    except IntegrityError:
        raise Refusal("identity_taken", "This identity belongs to another account.") from None


def _add(token: IdToken, user: User) -> None:
    use_up(token)
    user.identities.create(provider=token.provider, issuer=token.issuer, subject=token.subject)


@transaction.atomic
def unlink(provider: str, proof: Proof) -> None:
    user = proof.lock_user()
    identity = user.identities.filter(provider=provider)
    if not identity.exists():
        raise Refusal("not_found", "You have no identity at that provider.")
    _check_another_way_in(user, provider)
    remove_identities(identity)
    receipts.keep()


def _check_another_way_in(user: User, provider: str) -> None:
    """A borrower can add a way in. The owner must have time to notice, and to get back in."""
    issuers = [one["issuer"] for one in settings.SIGN_IN_PROVIDERS.values()]
    others = user.identities.exclude(provider=provider).filter(issuer__in=issuers)
    times = [other.created_at for other in others]
    if user.has_usable_password():
        times.append(user.password_since)
    if not times:
        detail = "This is your last way in. Set a password or link another provider first."
        raise Refusal("forbidden", detail)
    if (allowed_at := min(times) + WAY_IN_COUNTS_AFTER) > timezone.now():
        raise Refusal(
            "forbidden",
            f"Your other way in is less than {WAY_IN_COUNTS_AFTER.days} days old. "
            f"You can unlink this one from {allowed_at:%Y-%m-%d %H:%M} UTC.",
        )
