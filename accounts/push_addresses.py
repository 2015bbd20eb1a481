"""Which service reaches a device's push address."""

import re
from functools import cache
from importlib.util import find_spec

from django.conf import settings

from accounts.models import Device

_EXPO_TOKEN = re.compile(r"Expo(nent)?PushToken\[[^\]]+\]")
# A user supplies this URL. Only a plain one is taken, so that no parser finds another host in it.
_ENDPOINT = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?/[!-\[\]-~]*")
_BROWSERS_HOSTS = {
    "google": re.compile(r"(fcm|android)\.googleapis\.com|jmt17\.google\.com"),
    "mozilla": re.compile(r"([a-z0-9-]+\.)*push\.services\.mozilla\.com"),
    "apple": re.compile(r"([a-z0-9-]+\.)+push\.apple\.com"),
    "microsoft": re.compile(r"([a-z0-9-]+\.)+notify\.windows\.com"),
}
_LOOPBACK = re.compile(r"localhost|127(\.[0-9]{1,3}){3}|\[::1\]")


@cache
def web_push_is_installed() -> bool:
    """It needs cryptography, which has no wheel for an Intel Mac."""
    return find_spec("pywebpush") is not None


def service_of(device: Device) -> str | None:
    """`firebase`, `expo`, or `web:` and a browser's maker. None if this server cannot reach it."""
    if device.push_kind == "web":
        return web_service_of(device.push_address) if web_push_is_installed() else None
    if device.push_kind == "token" and _EXPO_TOKEN.fullmatch(device.push_address):
        return "expo"
    return "firebase" if device.push_address and settings.FIREBASE_CREDENTIALS else None


def web_service_of(endpoint: str) -> str | None:
    if not (url := _ENDPOINT.fullmatch(endpoint)):
        return None
    scheme, host, port = url.groups("")
    usual_port = ":443" if scheme == "https" else ":80"
    spellings = {host, host + usual_port} if port in ("", usual_port) else {host + port}
    if spellings.intersection(settings.WEB_PUSH_HOSTS):
        return "web:other" if scheme == "https" or _LOOPBACK.fullmatch(host) else None
    if scheme == "https" and host in spellings:
        return next(
            (f"web:{it}" for it, own in _BROWSERS_HOSTS.items() if own.fullmatch(host)), None
        )
    return None
