"""How other apps hear of changes to accounts. None is sent inside a transaction."""

from django.dispatch import Signal

# device_ids: these devices' tokens have stopped working.
devices_revoked = Signal()

# Each of the rest belongs to a job, and is sent until its work is done, perhaps twice at once.
# The receiver does one batch. If more may be left, it returns the id of the last thing it did.
# The arguments:
#   user: whom it is about.
#   after: the id that the batch before returned, or None.
#   in_request: someone is waiting for an answer, and expects to see the effect by then.

# A guest has logged in to the account `user.merged_into`.
guest_merging = Signal()

# Their access is gone, and their row goes next.
user_deleting = Signal()

# The name that others see has changed.
user_renamed = Signal()

# They cannot get back in: staff have suspended them, or they are a guest who has signed out.
user_shut_out = Signal()

# They have blocked someone.
user_blocked = Signal()
