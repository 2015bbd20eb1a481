from django.db import transaction

from accounts.actions import receipts
from accounts.actions.users import lock_caller
from accounts.models import Device
from accounts.push_addresses import service_of
from config.lib.refusals import Refusal
from games.models import Push, PushType
from games.notify import delivery


@transaction.atomic
def ask_for_test(caller: Device) -> None:
    device = lock_caller(caller).devices.get(pk=caller.pk)
    if service_of(device) is None:
        detail = "This device has no push address that this server can reach. See PUT /me/push."
        raise Refusal("forbidden", detail)
    delivery.address(Push(type=PushType.TEST, revision=0), [device])
    receipts.keep()
