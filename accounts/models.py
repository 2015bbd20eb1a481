import hashlib
import uuid
from datetime import datetime, timedelta
from typing import ClassVar

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.db import models
from django.utils import timezone

from accounts import names
from config.lib.mail import mailbox_of, recipient_of

MAX_DEVICES = 50
MAX_BOTS = 5
MAX_BLOCKS = 1000
MAX_REASON = 500
WAY_IN_COUNTS_AFTER = timedelta(days=7)
EMAIL_FIELDS = ("email", "mailbox", "email_confirmed", "email_since")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username=names.normalize_username(username or ""))

    def create_superuser(self, username: str, password: str | None = None) -> "User":
        user = User(
            username=names.normalize_username(username),
            name=names.name_for(username),
            is_staff=True,
            is_superuser=True,
        )
        user.set_password(password)
        user.save(using=self._db)
        return user


class User(AbstractBaseUser, PermissionsMixin):
    """A person or a bot. A guest has no username or password, and only their token lets them in."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    name = models.CharField(
        max_length=names.MAX_NAME, default=names.generate_name, validators=[names.validate_name]
    )
    username = models.CharField(  # noqa: DJ001 - many guests share null under `unique`
        max_length=names.MAX_USERNAME, unique=True, null=True, validators=[names.validate_username]
    )
    # Addresses need not be confirmed, so they are not unique. Refusing a duplicate would also
    # reveal that it is registered.
    email = models.EmailField(blank=True)
    mailbox = models.CharField(
        max_length=320, blank=True, editable=False, help_text="`email`, as it is looked up."
    )
    email_confirmed = models.BooleanField(default=False, editable=False)
    email_since = models.DateTimeField(default=timezone.now, editable=False)
    is_active = models.BooleanField("active", default=True, help_text="Not suspended or deleted.")
    # What staff have imposed is kept here, so that the token's one query reads it. A mute or a lock
    # holds while it has a reason. With no end, a suspension or a mute is for good.
    suspension_reason = models.CharField(max_length=MAX_REASON, blank=True, editable=False)
    suspended_until = models.DateTimeField(null=True, editable=False)
    mute_reason = models.CharField(max_length=MAX_REASON, blank=True, editable=False)
    muted_until = models.DateTimeField(null=True, editable=False)
    name_lock_reason = models.CharField(max_length=MAX_REASON, blank=True, editable=False)
    is_staff = models.BooleanField("staff", default=False)
    created_at = models.DateTimeField(default=timezone.now, editable=False)
    # The account that this guest logged in to. The guest may still hold a seat, so deleting that
    # account deletes the guest too.
    merged_into = models.ForeignKey(
        "self", models.SET_NULL, null=True, editable=False, related_name="merged_guests"
    )
    is_bot = models.BooleanField("bot", default=False, editable=False)
    owner = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        editable=False,
        related_name="bots",
        help_text="A bot's.",
    )
    deleting_since = models.DateTimeField(null=True, editable=False)
    away_until = models.DateTimeField(
        null=True, editable=False, help_text="The end of their latest holiday."
    )
    password_changed_at = models.DateTimeField(null=True, editable=False)
    password_since = models.DateTimeField(
        default=timezone.now, editable=False, help_text="When the password became a way in."
    )

    objects: ClassVar[UserManager] = UserManager()

    USERNAME_FIELD = "username"
    EMAIL_FIELD = "email"

    class Meta:
        indexes = [
            models.Index(fields=["mailbox"], name="user_mailbox"),
            models.Index(
                fields=["deleting_since"],
                condition=models.Q(deleting_since__isnull=False),
                name="user_deleting",
            ),
            models.Index(fields=["id"], condition=models.Q(is_staff=True), name="user_staff"),
            models.Index(
                fields=["suspended_until"],
                condition=models.Q(suspended_until__isnull=False),
                name="user_suspended",
            ),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def is_guest(self) -> bool:
        return self.username is None

    @property
    def label(self) -> str:
        """The name for a sentence, where no field beside it can say that this is a bot."""
        return self.name + names.BOT_MARK if self.is_bot else self.name

    @property
    def is_suspended(self) -> bool:
        return not self.is_active and self.deleting_since is None

    @property
    def is_muted(self) -> bool:
        is_over = self.muted_until is not None and self.muted_until <= timezone.now()
        return bool(self.mute_reason) and not is_over

    def set_email(self, address: str) -> bool:
        """Set `EMAIL_FIELDS`. Return whether mail now goes somewhere else."""
        moved = recipient_of(address) != recipient_of(self.email)
        self.email, self.mailbox = address, mailbox_of(address)
        if moved:
            self.email_confirmed, self.email_since = False, timezone.now()
        return moved

    def is_away(self, now: datetime) -> bool:
        return self.away_until is not None and self.away_until > now


class DeviceQuerySet(models.QuerySet["Device"]):
    def working(self) -> "DeviceQuerySet":
        """Leave out suspended users' devices. They are kept so that a guest can be let back in."""
        return self.filter(user__is_active=True)

    def forget_push_address(self) -> None:
        self.update(push_kind="", push_address="", push_web=None)


class Device(models.Model):
    """One sign-in. Revoking its token deletes the row."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="devices")
    token_hash = models.CharField(max_length=64, unique=True)
    user_agent = models.CharField(max_length=200, blank=True)
    created_at = models.DateTimeField(default=timezone.now)
    last_seen_at = models.DateTimeField(default=timezone.now)
    push_kind = models.CharField(
        max_length=5, blank=True, choices=[(kind, kind) for kind in ("token", "fid", "web")]
    )
    push_address = models.CharField(max_length=2048, blank=True)
    push_rich = models.BooleanField(default=False, help_text="Its app words pushes from keys.")
    push_web = models.JSONField(
        null=True, blank=True, help_text="A browser's keys, and the origin that it has open."
    )
    push_rested_at = models.DateTimeField(
        null=True, blank=True, help_text="When it can take a whole burst of pushes again."
    )

    objects = DeviceQuerySet.as_manager()

    class Meta:
        indexes = [models.Index(fields=["last_seen_at", "user"], name="device_seen")]
        constraints = [
            models.UniqueConstraint(
                fields=["push_address"],
                condition=~models.Q(push_address=""),
                name="one_device_a_push_address",
            )
        ]

    def __str__(self) -> str:
        return f"Device {self.id}"

    @staticmethod
    def hash_token(token: str) -> str:
        return hashlib.sha256(token.encode(errors="replace")).hexdigest()


class Transfer(models.Model):
    """A code that signs another device in. It goes with the device that asked for it."""

    code_hash = models.CharField(max_length=64, primary_key=True)
    device = models.ForeignKey(Device, models.CASCADE, null=True, related_name="transfers")
    user = models.ForeignKey(
        User, models.CASCADE, null=True, related_name="+", help_text="Instead, if staff gave it."
    )
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Transfer from {self.device_id or 'staff'}"


class Identity(models.Model):
    """Who a user is at an OpenID Connect provider."""

    user = models.ForeignKey(User, models.CASCADE, related_name="identities", db_index=False)
    provider = models.CharField(max_length=32)
    # A subject is unique only at its issuer, and the settings may give a name to another issuer.
    issuer = models.CharField(max_length=255)
    subject = models.CharField(max_length=255)
    created_at = models.DateTimeField(default=timezone.now)
    refresh_token = models.TextField(blank=True, help_text="Apple's, kept only to be revoked.")
    client_id = models.CharField(max_length=255, blank=True, help_text="Whose token that is.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["issuer", "subject"], name="one_user_an_identity"),
            models.UniqueConstraint(fields=["user", "provider"], name="one_identity_a_provider"),
        ]

    def __str__(self) -> str:
        return f"Identity {self.pk} at {self.provider}"


class UsedToken(models.Model):
    """An identity token that has been accepted. It is remembered until it has expired."""

    digest = models.CharField(max_length=64, primary_key=True)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Used token {self.digest}"


class Errand(models.Model):
    """Something for an outside service, which is tried until it is done or expires."""

    due_at = models.DateTimeField(db_index=True, default=timezone.now)
    attempts = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{type(self).__name__} {self.pk}"


class AppleCode(Errand):
    """An authorization code that has yet to be traded for a refresh token."""

    code = models.TextField()
    issuer = models.CharField(max_length=255)
    client_id = models.CharField(max_length=255)
    redirect_uri = models.TextField(blank=True)


class Revocation(Errand):
    """A refresh token that Apple has yet to revoke. It outlasts its user."""

    refresh_token = models.TextField()
    client_id = models.CharField(max_length=255)


class Mail(Errand):
    class Kind(models.TextChoices):
        RESET = "reset"
        CONFIRM = "confirm"
        UNDO = "undo"

    kind = models.CharField(max_length=8, choices=Kind)
    address = models.EmailField()
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="+")


class FormerAddress(models.Model):
    """An address that was replaced lately. Its key brings it back."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    user = models.ForeignKey(User, models.CASCADE, related_name="former_addresses")
    address = models.EmailField(db_index=True)
    since = models.DateTimeField()
    replaced_at = models.DateTimeField()
    expires_at = models.DateTimeField()
    told = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"Former address of {self.user_id}"


class Receipt(models.Model):
    """That a call with an `Idempotency-Key` has taken effect."""

    id = models.CharField(
        max_length=64, primary_key=True, help_text="A hash of the caller, the call and the key."
    )
    fingerprint = models.CharField(
        max_length=64, blank=True, help_text="A hash of the body. Blank stands for any."
    )
    subject = models.CharField(max_length=64, blank=True)
    salt = models.UUIDField(default=uuid.uuid4)
    expires_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Receipt {self.id}"


class Job(models.Model):
    """Unfinished work on a user's games. It commits with the change that made it necessary."""

    class Kind(models.TextChoices):
        MERGE = "merge"  # A guest has logged in to the account `user.merged_into`.
        DELETE = "delete"  # The account is closed, and its row is deleted when this job ends.
        RENAME = "rename"
        SHUT_OUT = "shut_out"  # They are a guest who has signed out.
        SUSPEND = "suspend"
        BLOCK = "block"  # They have blocked someone.
        HOLIDAY = "holiday"  # They have gone away, come back, or changed the day of their return.

    user = models.ForeignKey(User, models.CASCADE, related_name="jobs", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    ticket = models.UUIDField(
        default=uuid.uuid4,
        unique=True,
        help_text="New for each batch, so that a late task does nothing.",
    )
    cursors = models.JSONField(
        null=True, help_text="Where each unfinished step stopped. Null before the first batch."
    )
    due_at = models.DateTimeField(db_index=True, help_text="When the sweep next sends a worker.")
    attempts = models.PositiveIntegerField(
        default=0, help_text="How often in a row the sweep has done so in vain."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "kind"], name="one_job_of_a_kind")]

    def __str__(self) -> str:
        return f"Job {self.kind} for user {self.user_id}"


class Holiday(models.Model):
    """A time when a user's clocks stand still. Coming back early moves its end."""

    user = models.ForeignKey(User, models.CASCADE, related_name="holidays")
    began_at = models.DateTimeField()
    ends_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"Holiday from {self.began_at}"


class Block(models.Model):
    blocker = models.ForeignKey(User, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(User, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["blocker", "blocked"], name="one_block")]

    def __str__(self) -> str:
        return f"Block {self.pk}"


class Report(models.Model):
    """A complaint for staff. It is kept even if both users are deleted."""

    class Status(models.TextChoices):
        OPEN = "open"
        ACTED = "acted"
        DISMISSED = "dismissed"

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    reporter = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    user = models.ForeignKey(User, models.SET_NULL, null=True, related_name="reports")
    reason = models.TextField()
    game = models.UUIDField(null=True, blank=True)
    message = models.TextField(blank=True, help_text="A copy, which its author cannot delete.")
    status = models.CharField(max_length=16, choices=Status, default=Status.OPEN)
    created_at = models.DateTimeField(default=timezone.now)

    # How things stood when it was made. A person's name is erased with their account.
    user_name = models.CharField(max_length=names.MAX_NAME, blank=True)
    reporter_name = models.CharField(max_length=names.MAX_NAME, blank=True)
    table_name = models.CharField(max_length=names.MAX_NAME, blank=True)
    conversation = models.JSONField(default=list, help_text="The messages around `message`.")

    class Meta:
        indexes = [models.Index(fields=["status", "created_at"], name="report_queue")]

    def __str__(self) -> str:
        return f"Report {self.id}"
