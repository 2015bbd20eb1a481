"""A view spends a rate with `throttle_classes = [throttle("moves")]`."""

import ipaddress
from functools import cache
from typing import cast

from django.http import HttpRequest
from rest_framework.request import Request
from rest_framework.throttling import BaseThrottle

from config.lib.rate_limits import RATES, spend


@cache
def throttle(name: str) -> type[BaseThrottle]:
    by_address = RATES[name].by_address

    class Throttle(BaseThrottle):
        def allow_request(self, request: Request, view: object) -> bool:
            if by_address or not request.user.is_authenticated:
                spend(name, network_of(request))
            else:
                spend(name, str(request.user.pk))
            return True

    return Throttle


def network_of(request: HttpRequest) -> str:
    """The caller's address. One IPv6 subscriber holds a whole /64."""
    address = BaseThrottle().get_ident(cast(Request, request)) or ""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Address(int(parsed) >> 64 << 64))
