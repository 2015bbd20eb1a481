import uuid
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from accounts.models import User
from accounts.names import MAX_NAME
from config.lib.db.compiled import Lookup
from games.engine import FORMAT
from games.engine.history import Snapshot
from games.engine.rules import Rules
from games.engine.start import EarlierMove, first_state
from games.engine.state import State
from games.limits import LOBBY_SECONDS
from games.models.invitation import Invitation
from games.models.json_text import JsonTextField
from games.models.packed_json import PackedJsonField
from games.models.packed_log import split_cards
from games.models.seat import Autopilot, OutBy, Seat, seats_with_names


class Status(models.TextChoices):
    LOBBY = "lobby"
    SETUP = "setup"
    PLAYING = "playing"
    FINISHED = "finished"
    CANCELLED = "cancelled"

    @classmethod
    def unfinished(cls) -> list["Status"]:
        return [cls.LOBBY, cls.SETUP, cls.PLAYING]


class OnAbsence(models.TextChoices):
    RESIGN = "resign"
    STAND_IN = "stand_in"


TO_PACK = Q(finished_at__isnull=False, packed__isnull=True, unpackable=False)


class Game(models.Model):
    """A table. The game itself is its rules, its deck or position, and its moves."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4, editable=False)
    status = models.CharField(max_length=16, choices=Status, default=Status.LOBBY)
    version = models.PositiveIntegerField(default=0, help_text="The number of moves made.")
    revision = models.PositiveIntegerField(default=0, help_text="Rises with every change.")

    # What the host asked for.
    host = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="hosted"
    )
    name = models.CharField(max_length=MAX_NAME, blank=True)
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="named_tables",
        db_index=False,
        help_text="Who wrote `name`. A rematch keeps it, perhaps under another host.",
    )
    players = models.PositiveSmallIntegerField()
    rule_set = models.CharField(max_length=16)
    options = JsonTextField(help_text="Its own copy, so a changed rule set changes no game.")
    format = models.PositiveSmallIntegerField(default=FORMAT)
    turn_seconds = models.PositiveIntegerField()
    bank_seconds = models.PositiveIntegerField(default=0, help_text="For each seat, at the deal.")
    pauses = models.BooleanField(default=False, help_text="For quiet hours and holidays.")
    clock = models.CharField(max_length=16, blank=True, help_text="If it was asked for by name.")
    on_absence = models.CharField(max_length=16, choices=OnAbsence, default=OnAbsence.RESIGN)
    starting_autopilot = models.CharField(max_length=8, choices=Autopilot, default=Autopilot.OFF)
    pace_seconds = models.FloatField()
    public = models.BooleanField(default=False)
    rated = models.BooleanField(default=False)
    quick = models.BooleanField(default=False, help_text="Made by quick match; it has no host.")
    league = models.UUIDField(null=True, blank=True, help_text="The league that dealt it.")

    # The lobby.
    invite_code = models.CharField(max_length=16, null=True, blank=True)  # noqa: DJ001
    kicked = models.ManyToManyField(
        settings.AUTH_USER_MODEL, blank=True, related_name="kicked_from"
    )
    started_early = models.BooleanField(default=False)

    # Where play starts: a deck or a position.
    deck = JsonTextField(null=True, blank=True)
    salt = models.CharField(max_length=32, blank=True)
    deck_hash = models.CharField(max_length=64, blank=True)
    position = models.JSONField(null=True, blank=True)
    from_frame = models.BooleanField(default=False, help_text="It has a `lead_up`.")
    seed = models.BigIntegerField(
        null=True, blank=True, help_text="It gives away every card, so no answer may show it."
    )

    # The state after the last move is cached here, so move 500 costs the same as move 10.
    snapshot_data = JsonTextField(null=True, blank=True)
    # These three compress well together. `snapshot_data` and `deck` are then empty.
    packed = PackedJsonField(
        null=True,
        blank=True,
        help_text="Once it is packed: its snapshot, last checkpoint and deck.",
    )
    waiting = models.PositiveSmallIntegerField(
        default=0, help_text="One bit for each seat that the game waits for."
    )
    automatic = models.PositiveSmallIntegerField(
        default=0, help_text="One bit for each of those whose move the server will make."
    )

    last_message = models.PositiveIntegerField(default=0, help_text="The last number given out.")

    # After the game.
    void = models.BooleanField(default=False, help_text="It counts for nothing.")
    abandoned = models.BooleanField(
        default=False, help_text="Everybody left or staff ended it. It is void however far it got."
    )
    rematch = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+", db_index=False
    )
    first_game = models.UUIDField(
        null=True, blank=True, help_text="For a rematch, the game that began its series."
    )
    share_key = models.CharField(max_length=64, blank=True)
    unpackable = models.BooleanField(default=False, help_text="Its replay disagrees with its log.")
    imported = models.BooleanField(default=False, help_text="From a record; `host` owns it.")

    # The clock.
    deadline = models.DateTimeField(null=True, blank=True, help_text="The earliest of any seat.")
    seat_clocks = JsonTextField(
        null=True, blank=True, help_text="Banks and turns, where each seat has its own time."
    )
    paced_until = models.DateTimeField(
        null=True, blank=True, help_text="No bot's or forced move comes before this."
    )
    resumed_at = models.DateTimeField(
        null=True, blank=True, help_text="The end of the last outage that the clock allows for."
    )
    due_at = models.DateTimeField(
        null=True, blank=True, help_text="When the sweep next sends a worker here."
    )
    unattended = models.BooleanField(
        default=False, help_text="Nobody waits for the server's next move, so other games go first."
    )
    attempts = models.PositiveIntegerField(
        default=0, help_text="How often in a row the sweep has done so in vain."
    )
    created_at = models.DateTimeField(default=timezone.now)
    active_at = models.DateTimeField(default=timezone.now)
    dealt_at = models.DateTimeField(null=True, blank=True, help_text="Null for an import.")
    finished_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["invite_code"], name="game_invite_code")]
        # Every move rewrites its game's entry in each index, so they hold only the rows they need.
        indexes = [
            models.Index(fields=["due_at"], condition=Q(due_at__isnull=False), name="game_due"),
            models.Index(
                fields=["rematch"], condition=Q(rematch__isnull=False), name="game_rematch"
            ),
            models.Index(
                fields=["first_game"], condition=Q(first_game__isnull=False), name="game_series"
            ),
            models.Index(
                fields=["-created_at", "-id"],
                condition=Q(public=True, finished_at__isnull=True) & ~Q(status="cancelled"),
                name="game_public",
            ),
            models.Index(
                fields=["rule_set", "players", "turn_seconds", "created_at"],
                condition=Q(quick=True, status="lobby"),
                name="game_quick",
            ),
            models.Index(fields=["active_at"], condition=TO_PACK, name="game_to_pack"),
            models.Index(
                fields=["host", "active_at"], condition=Q(imported=True), name="game_imports"
            ),
            models.Index(
                fields=["named_by"], condition=Q(named_by__isnull=False), name="game_named_by"
            ),
            # This counts the games of a day.
            models.Index(
                fields=["finished_at", "dealt_at"],
                condition=Q(finished_at__isnull=False),
                name="game_finished",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.rule_set} game {self.id}"

    @cached_property
    def rules(self) -> Rules:
        return Rules.from_dict(self.options, self.format)

    @cached_property
    def seated(self) -> list[Seat]:
        """The taken seats in order. Once the cards are dealt, a seat's number is its index."""
        return _seats.all(self.pk)

    @cached_property
    def invited(self) -> list[Invitation]:
        """The lobby's invitations, oldest first, with those that were declined."""
        return list(self.invitations.select_related("user").order_by("created_at", "id"))

    @cached_property
    def holds(self) -> list[Invitation]:
        """The invitations that keep a seat."""
        return [invitation for invitation in self.invited if invitation.holds_seat]

    @cached_property
    def spectator_views(self) -> dict[int, dict[Any, Any]]:
        """The presenters' cache, by revision. With it a move's answer and streams share a view."""
        return {}

    @cached_property
    def snapshot(self) -> Snapshot:
        """The current snapshot. The game must be `dealt`."""
        assert self.stored_snapshot is not None
        return Snapshot.from_dict(self.rules, self.stored_snapshot)

    @property
    def stored_snapshot(self) -> Any:
        return self.packed["snapshot"] if self.packed else self.snapshot_data

    @property
    def stored_deck(self) -> Any:
        return split_cards(self.packed["deck"]) or None if self.packed else self.deck

    @property
    def series(self) -> uuid.UUID:
        return self.first_game or self.pk

    @property
    def prearranged(self) -> bool:
        """Its cards and its order of seats were given, so nothing is shuffled."""
        return self.position is not None or self.from_frame

    @property
    def practice(self) -> bool:
        return self.prearranged or self.seed is not None

    @property
    def led_up_by(self) -> list[EarlierMove]:
        return self.lead_up.moves if self.from_frame else []

    @property
    def dealt(self) -> bool:
        return self.status not in (Status.LOBBY, Status.CANCELLED)

    @property
    def running(self) -> bool:
        return self.status in (Status.SETUP, Status.PLAYING)

    @property
    def over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def lobby_closes(self) -> datetime:
        return self.created_at + timedelta(seconds=LOBBY_SECONDS)

    @property
    def lobby_due(self) -> datetime:
        return min([self.lobby_closes, *(seat.lapses_at for seat in self.seated if seat.lapses_at)])

    def first_snapshot(self) -> Snapshot:
        if self.from_frame:
            return Snapshot.first(State.from_dict(self.rules, self.lead_up.state))
        state = first_state(self.rules, self.players, self.stored_deck, self.position)
        return Snapshot.first(state)

    def note_places(self, seats: list[Seat], state: State) -> None:
        """Give new seats their places in `state`, and mark who resigned in the earlier moves."""
        for seat, place in zip(seats, state.places, strict=True):
            seat.place = place
        for number in self.lead_up.resigned if self.from_frame else ():
            seats[number].gave_up = OutBy.RESIGNED

    def set_snapshot(self, snapshot: Snapshot) -> None:
        """Set the snapshot, and the columns derived from it that lists filter by."""
        self.snapshot = snapshot
        self.snapshot_data = snapshot.to_dict()
        self.version = snapshot.version
        self.status = Status(snapshot.state.phase)
        self.waiting = sum(1 << seat for seat in snapshot.state.waiting_for)

    def waits_for(self, seat: int) -> bool:
        return bool(self.waiting >> seat & 1)

    def needs_person(self, seat: int) -> bool:
        return bool((self.waiting & ~self.automatic) >> seat & 1)

    def seat_of(self, user: User) -> Seat | None:
        return next((seat for seat in self.seated if seat.user_id == user.pk), None)


def _seats_with_quiet_hours() -> models.QuerySet[Seat]:
    # A move starts the next seat's clock, which needs its quiet hours.
    quiet = (f"user__preferences__{name}" for name in ("time_zone", "quiet_from", "quiet_hours"))
    return seats_with_names(*quiet).select_related("user__preferences")


_seats = Lookup(_seats_with_quiet_hours, "game")
