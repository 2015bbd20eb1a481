"""Signals that tell other apps about changes to accounts."""

from django.dispatch import Signal

# device_ids: these devices' tokens have stopped working. It is sent after the commit.
devices_revoked = Signal()

# Someone asks for a name that others will see. A receiver refuses it with a `ValidationError`.
#   name: of a person, a bot or a table, or a username.
#   bot: whether it is a bot's, and so may say so.
name_proposed = Signal()
