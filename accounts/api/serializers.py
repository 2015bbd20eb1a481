"""What signing in and the profile have in common."""

from typing import Any

from rest_framework import serializers

from accounts import names
from accounts.models import User
from config.lib.http.serializers import CharField
from config.lib.mail import recipient_of

USER_EXAMPLE = {
    "id": "7b0e5c1e-52f6-4c58-9d0c-3f1a6f0b8a21",
    "name": "Ada",
    "username": "ada",
    "email": "ada@example.com",
    "email_confirmed": False,
    "has_password": True,
    "guest": False,
    "bot": False,
}


def name_field(*, required: bool = False) -> CharField:
    return CharField(
        required=required,
        max_length=names.MAX_NAME,
        validators=[names.validate_name],
        help_text="What other players see.",
    )


def password_field(min_length: int | None = None) -> CharField:
    return CharField(min_length=min_length, max_length=256, trim_whitespace=False)


def new_password_field() -> CharField:
    return password_field(min_length=8)


class EmailField(CharField, serializers.EmailField):
    default_error_messages = {"invalid": "Must be an email address, with only ASCII before the @."}

    def __init__(self, **options: Any) -> None:
        super().__init__(max_length=254, **options)

    def to_internal_value(self, data: Any) -> str:
        address: str = super().to_internal_value(data)
        if not 0 < len(recipient_of(address)) <= 254:
            self.fail("invalid")
        return address


class UserSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    name = serializers.CharField()
    username = serializers.CharField(allow_null=True)
    email = serializers.CharField(allow_null=True)
    email_confirmed = serializers.BooleanField(help_text="Any change of address resets it.")
    has_password = serializers.BooleanField(help_text="If not, proof is an identity token.")
    guest = serializers.BooleanField()
    bot = serializers.BooleanField(help_text="A program plays for it.")


def present_user(user: User) -> dict[str, Any]:
    return {
        "id": user.id,
        "name": user.name,
        "username": user.username,
        "email": user.email or None,
        "email_confirmed": user.email_confirmed,
        "has_password": user.has_usable_password(),
        "guest": user.is_guest,
        "bot": user.is_bot,
    }
