"""Reads the settings that name mobile apps, sign-in providers and push services."""

import json
import re
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import quote, urlencode

from config import environment as env
from config.lib.errors import CannotStart

LOOPBACK = ("localhost", "127.0.0.1", "::1")

WEBHOOK_EVENTS = (
    "game.finished",
    "public_game.finished",
    "report.created",
    "league.round_started",
    "league.finished",
)
_MADE_UP_DOMAIN = re.compile(r"\.(arpa|example|home|internal|invalid|lan|local\w*|test)$")

# Each one's issuer, and how a browser asks it for an identity token in the fragment of a URL.
# Apple gives none without a code, and none in a fragment if a scope is asked for.
APPLE = "https://appleid.apple.com", "/auth/authorize", {"response_type": "code id_token"}
GOOGLE = (
    "https://accounts.google.com",
    "/o/oauth2/v2/auth",
    {"response_type": "id_token", "scope": "openid profile", "prompt": "select_account"},
)


def providers(
    *, apple: str, apple_web: str, google: str, google_web: str, others: str
) -> dict[str, dict[str, Any]]:
    """Each provider's `issuer`, `client_ids` and perhaps `web_url`, by its name."""
    known = {
        "apple": _known(*APPLE, env.words(apple), env.text(apple_web)),
        "google": _known(*GOOGLE, env.words(google), env.text(google_web)),
    }
    found = {name: one for name, one in known.items() if one["client_ids"]} | _others(others)
    if len({one["issuer"] for one in found.values()}) < len(found):
        raise CannotStart(f"{others} names an issuer twice. Give it one name, with every id.")
    if found and not find_spec("cryptography"):
        raise CannotStart("Signing in with a provider needs the package `cryptography`.")
    return found


def _known(
    issuer: str, path: str, query: dict[str, str], client_ids: list[str], web_id: str | None
) -> dict[str, Any]:
    if not web_id:
        return {"issuer": issuer, "client_ids": client_ids}
    asked = urlencode({"client_id": web_id, "response_mode": "fragment", **query}, quote_via=quote)
    web_url = f"{issuer}{path}?{asked}"
    return {"issuer": issuer, "client_ids": [*client_ids, web_id], "web_url": web_url}


def _others(name: str) -> dict[str, dict[str, Any]]:
    example = '{"acme": {"issuer": "https://id.acme.example", "client_ids": ["ID"]}}'
    try:
        given = json.loads(env.text(name) or "{}")
    except ValueError:
        given = None
    if not isinstance(given, dict):
        raise CannotStart(f"{name} must look like {example}.")
    for provider, fields in given.items():
        if not re.fullmatch(r"[a-z0-9_-]{1,32}", provider):
            raise CannotStart(f"{name}: a name is up to 32 of a-z 0-9 _ -, not {provider!r}.")
        match fields:
            case {"issuer": str(issuer), "client_ids": [_, *_] as ids} if all(
                one and isinstance(one, str) for one in ids
            ):
                for text in (issuer, fields.get("web_url", issuer)):
                    url = env.split(name, str(text), example)
                    if not url.hostname or not (
                        url.scheme == "https" or (url.scheme == "http" and url.hostname in LOOPBACK)
                    ):
                        raise CannotStart(f"{name}: the URLs of {provider} must be https.")
            case _:
                raise CannotStart(f"{name} must look like {example}.")
    return given


def apple_key(*, file: str, key_id: str, team_id: str) -> dict[str, str] | None:
    if not (values := _all_or_none(file, key_id, team_id)):
        return None
    try:
        pem = Path(values[0]).expanduser().read_text(errors="replace")
    except OSError as error:
        raise CannotStart(f"Cannot read {file}: {error.strerror}.") from None
    if "PRIVATE KEY-----" not in pem:
        raise CannotStart(f"{file} must be the .p8 file that Apple gave you.")
    return {"private_key": pem, "key_id": values[1], "team_id": values[2]}


def ios_apps(name: str) -> list[str]:
    for app in env.words(name):
        if not re.fullmatch(r"[A-Z0-9]{10}\.[A-Za-z0-9.-]+", app):
            raise CannotStart(f"{name} must look like ABCDE12345.com.example.palace, not {app!r}.")
    return env.words(name)


def android_apps(name: str) -> dict[str, list[str]]:
    """The SHA-256 fingerprints of each package's certificates, as `keytool` prints them."""
    apps: dict[str, list[str]] = {}
    for word in env.words(name):
        package, _, fingerprint = word.partition("=")
        digits = fingerprint.replace(":", "").upper()
        if not (re.fullmatch(r"\w+(\.\w+)+", package) and re.fullmatch(r"[0-9A-F]{64}", digits)):
            raise CannotStart(f"{name} must look like com.example.palace=SHA256, not {word!r}.")
        apps.setdefault(package, []).append(bytes.fromhex(digits).hex(":").upper())
    return apps


def link(name: str) -> str | None:
    example = "https://example.com/page"
    if value := env.text(name):
        url = env.split(name, value, example)
        if url.scheme not in ("http", "https") or not url.hostname:
            raise env.bad_url(name, example)
    return value


def version(name: str) -> str | None:
    value = env.text(name)
    if value and not re.fullmatch(r"[0-9]+(\.[0-9]+)*", value):
        raise CannotStart(f"{name} must look like 1.4.0, not {value!r}.")
    return value


def hosts(name: str) -> list[str]:
    for word in env.words(name):
        if not re.fullmatch(r"([a-z0-9.-]+|\[[0-9a-f:]+\])(:[0-9]{1,5})?", word.lower()):
            raise CannotStart(f"{name} must list each host as HOST or HOST:PORT, not {word!r}.")
    return [word.lower() for word in env.words(name)]


def web_push_subject(public_url: str | None) -> str:
    """Apple refuses a push unless its sender names a real domain.

    A server that has none names Apple's own service, rather than a stranger.
    """
    domain = env.domain(public_url)
    is_real = domain and not _MADE_UP_DOMAIN.search(domain)
    return f"https://{domain if is_real else 'web.push.apple.com'}"


def webhook(*, url: str, secret: str, events: str) -> dict[str, Any] | None:
    if not (values := _all_or_none(url, secret, events)):
        return None
    key = values[1].removeprefix("whsec_").rstrip("=")
    if not re.fullmatch(r"[A-Za-z0-9+/]{32,86}", key) or len(key) % 4 == 1:
        raise CannotStart(
            f"{secret} must be whsec_ and 24 to 64 bytes in base64, "
            "such as `openssl rand -base64 32` prints."
        )
    wanted = [word.lower() for word in env.words(events)]
    if unknown := [word for word in wanted if word not in WEBHOOK_EVENTS]:
        raise CannotStart(f"{events} may hold {', '.join(WEBHOOK_EVENTS)}, not {unknown[0]!r}.")
    return {"url": link(url), "secret": values[1], "events": wanted}


def sentry_dsn(name: str) -> str | None:
    example = "https://KEY@HOST/PROJECT_NUMBER"
    if value := env.text(name):
        url = env.split(name, value, example)
        has_parts = url.username and url.hostname and url.path.rpartition("/")[2].isdecimal()
        if url.scheme not in ("http", "https") or not has_parts:
            raise env.bad_url(name, example)
    return value


def _all_or_none(*names: str) -> list[str] | None:
    values = [env.text(name) or "" for name in names]
    if any(values) and not all(values):
        raise CannotStart(f"Set all of {', '.join(names[:-1])} and {names[-1]}, or none.")
    return values if all(values) else None
