"""The codes that this app refuses with, and the rates past which it refuses."""

from config.lib.http.problems import Kind
from config.lib.rate_limits import Rate

CODES = {
    "bad_credentials": Kind(401, "The password, code or identity token is wrong."),
    "suspended": Kind(403, "Staff have suspended the account; see `reason` and `until`."),
    "muted": Kind(403, "Staff have muted the caller; see `reason` and `until`."),
    "username_taken": Kind(409, "Someone else has that username."),
    "identity_taken": Kind(409, "The identity, or the account, is linked to another."),
    "key_reused": Kind(422, "The idempotency key was used for a different request."),
}

RATES = {
    "sign_ups": Rate(3000, "hour", by_address=True),
    "logins": Rate(120, "minute", by_address=True),
    "wrong_passwords": Rate(20, "hour"),  # For each username from one address.
    "password_guesses": Rate(500, "hour"),  # For each username, from anywhere.
    "bot_tokens": Rate(30, "hour"),  # New bots, and new tokens for them.
    "transfers": Rate(60, "hour"),
    "mail_requests": Rate(100, "hour", by_address=True),
    "mails": Rate(5, "hour"),  # For each mailbox.
    "address_notices": Rate(5, "hour"),  # For each mailbox.
    "confirmations": Rate(10, "hour"),  # For each mailbox.
    "reports": Rate(60, "hour"),
}
