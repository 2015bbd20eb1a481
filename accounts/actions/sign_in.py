"""Registering, logging in and signing out. Hashing is slow, so it is done outside transactions."""

from typing import NamedTuple
from uuid import UUID

from django.contrib.auth.hashers import make_password
from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts import names
from accounts.actions import holidays, jobs, receipts
from accounts.actions.confirmation import ask_to_confirm
from accounts.actions.devices import add_device, cancel_transfers, revoke
from accounts.actions.guesses import password_matches
from accounts.actions.merging import retire
from accounts.actions.restrictions import check_not_suspended, inherit_mute
from accounts.actions.users import lock_row, lock_user, set_name
from accounts.models import Device, Job, User
from config.lib.refusals import Refusal


class Session(NamedTuple):
    token: str
    user: User


@transaction.atomic
def create_guest(name: str | None, user_agent: str) -> Session:
    user = User.objects.create(name=name or names.generate_name(), password=make_password(None))
    return open_session(user, None, user_agent)


def register(
    username: str, password: str, email: str, name: str | None, user_agent: str
) -> Session:
    user = User(
        username=names.normalize_username(username),
        password=make_password(password),
        name=name or names.name_for(username),
    )
    user.set_email(email)
    try:
        with transaction.atomic():
            user.save()
            ask_to_confirm(user)
            return open_session(user, None, user_agent)
    except IntegrityError:
        raise _username_taken() from None


def upgrade(
    device: Device, username: str, password: str, email: str, name: str | None, network: str
) -> User:
    """Give a guest a username and password. They keep their id, and so their games."""
    username = names.normalize_username(username)
    hashed = make_password(password)
    try:
        with transaction.atomic():
            user = lock_user(device.user)
            if user.is_guest:
                user.username, user.password, user.password_since = username, hashed, timezone.now()
                if email and user.set_email(email):
                    ask_to_confirm(user)
                set_name(user, name or user.name)
                user.save()
                cancel_transfers(user)  # They were made without proof.
                receipts.keep(device.id)
                return user
    except IntegrityError:
        raise _username_taken() from None
    if user.username == username and password_matches(username, user, password, network):
        return user  # This request is a retry.
    if User.objects.filter(username=username).exists():
        raise _username_taken()
    raise Refusal("forbidden", "You are registered already. Send no token to make another account.")


def _username_taken() -> Refusal:
    return Refusal("username_taken", "That username is taken. Choose another, or log in.")


def log_in(
    username: str, password: str, guest: User | None, user_agent: str, network: str
) -> Session:
    username = names.normalize_username(username)
    user = User.objects.filter(username=username).first()
    if not password_matches(username, user, password, network) or user is None:
        raise _bad_credentials()
    check_not_suspended(user)
    with transaction.atomic():
        if lock_user(user).password != user.password:  # It changed while it was being checked.
            raise _bad_credentials()
        session = open_session(user, guest, user_agent)
    begin_merges(user)
    return session


def open_session(user: User, guest: User | None, user_agent: str) -> Session:
    """Sign a device in to a locked user. Call `begin_merges` after the commit."""
    if guest:
        _merge(guest, user)
    device, token = add_device(user, user_agent)
    receipts.keep(device.id)
    return Session(token, user)


def begin_merges(user: User) -> None:
    """Start every pending merge, as this may be the retry of an interrupted login."""
    for job in Job.objects.filter(kind=Job.Kind.MERGE, user__merged_into=user):
        jobs.begin(job)
    for job in Job.objects.filter(kind=Job.Kind.HOLIDAY, user=user):
        jobs.begin(job)


def _bad_credentials() -> Refusal:
    return Refusal("bad_credentials", "The username or the password is wrong.")


def _merge(guest: User, into: User) -> None:
    """Does nothing if the guest has just registered, logged in elsewhere or been closed."""
    mergeable = User.objects.filter(id=guest.id, username=None, merged_into=None, is_active=True)
    if mergeable.update(merged_into=into):
        retire(guest, into)
        inherit_mute(guest, into)
        holidays.hand_over(guest, into)
        jobs.record(guest, Job.Kind.MERGE)
        # Other guests may have joined this one by a transfer code, and they come along.
        for earlier in guest.merged_guests.filter(jobs__kind=Job.Kind.MERGE):
            jobs.record(earlier, Job.Kind.MERGE)
        guest.merged_guests.update(merged_into=into)


@transaction.atomic
def sign_out(caller: Device, device_id: UUID) -> bool:
    """Sign out one of the caller's devices. Return False if they have no such device."""
    user = lock_row(caller.user)
    if user is None or not revoke(user.devices.filter(id=device_id)):
        return False
    receipts.keep()
    if user.is_guest and not user.devices.exists():
        jobs.start(user, Job.Kind.SHUT_OUT)
    return True
