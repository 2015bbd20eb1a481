"""Signing a second device in with a code that the first one shows."""

from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.crypto import salted_hmac

from accounts.actions import receipts
from accounts.actions.proof import Proof
from accounts.actions.sign_in import Session, begin_merges, open_session
from accounts.actions.users import lock_row
from accounts.models import Transfer, User
from config.lib import codes
from config.lib.refusals import Refusal

CODE_LENGTH = 10
CODE_LIFE = timedelta(minutes=10)
STAFF_CODE_LIFE = timedelta(days=1)  # It may have to travel by mail.


@transaction.atomic
def create(proof: Proof) -> tuple[str, datetime]:
    proof.lock_user()
    code, expires_at = code_from(receipts.new_secret()), timezone.now() + CODE_LIFE
    receipts.keep(expires_at.isoformat())
    proof.device.transfers.create(code_hash=_hash(code), expires_at=expires_at)
    return code, expires_at


def create_for(user: User) -> tuple[str, datetime]:
    """A code from staff, for a locked user who has no device left. It replaces any earlier one."""
    code, expires_at = codes.generate(CODE_LENGTH), timezone.now() + STAFF_CODE_LIFE
    Transfer.objects.filter(user=user).delete()
    Transfer.objects.create(user=user, code_hash=_hash(code), expires_at=expires_at)
    return code, expires_at


def code_from(secret: str) -> str:
    return codes.from_number(int(secret, 16), CODE_LENGTH)


def redeem(code: str, guest: User | None, user_agent: str) -> Session:
    live = Transfer.objects.filter(code_hash=_hash(code), expires_at__gt=timezone.now())
    transfer = live.select_related("device__user", "user").first()
    if transfer is None:
        raise _bad_code()
    owner = transfer.device.user if transfer.device else transfer.user
    assert owner is not None
    with transaction.atomic():
        if guest and owner.is_guest and guest.id < owner.id:
            lock_row(guest)  # Two guests may redeem each other's codes at once.
        user = lock_row(owner)
        if user is None or not user.is_active or not live.delete()[0]:
            raise _bad_code()
        session = open_session(user, None if guest == user else guest, user_agent)
    begin_merges(user)
    return session


def _hash(code: str) -> str:
    # A code is short enough to be found from a plain hash, so the hash has a key.
    return salted_hmac("transfer", codes.as_typed(code), algorithm="sha256").hexdigest()


def _bad_code() -> Refusal:
    return Refusal("bad_credentials", "This code is wrong, used or expired. Ask for a new one.")
