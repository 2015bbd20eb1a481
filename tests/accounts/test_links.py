"""What an app's links need: the settings, the association files, `/meta` and the mails."""

import re
import runpy
from fnmatch import fnmatch
from pathlib import Path

import pytest

from config.lib.errors import CannotStart
from tests.accounts.conftest import ADA, PROOF
from tests.client import Client
from tests.games.tables import ok

APPLE, ANDROID = "/.well-known/apple-app-site-association", "/.well-known/assetlinks.json"
OPENS_LINKS = "delegate_permission/common.handle_all_urls"
IOS_APP, SITE = "ABCDE12345.com.example.palace", "https://cards.example"
RELEASE, DEBUG = ":".join(["AB"] * 32), ":".join(["0C"] * 32)


@pytest.fixture
def configure(monkeypatch, settings):
    """`configure(IOS_APPS="…")` reads variables as the server does when it starts."""

    def read(**given):
        for name, value in given.items():
            monkeypatch.setenv(f"SHITHEAD_{name}", value)
        loaded = runpy.run_path(Path(__file__).parents[2] / "config" / "settings.py")
        for name in given.keys() & loaded.keys():
            setattr(settings, name, loaded[name])
        return loaded

    return read


def test_both_files_claim_the_same_links(configure, client):
    configure(
        IOS_APPS=f" {IOS_APP}, {IOS_APP}.beta",
        ANDROID_APPS=f"com.example.palace={RELEASE},com.example.palace={'0c' * 32}",
    )
    apple, android = client.get(APPLE), client.get(ANDROID)
    assert apple["Content-Type"] == android["Content-Type"] == "application/json"
    [ios], [statement] = apple.json()["applinks"]["details"], android.json()
    assert ios["appIDs"] == [IOS_APP, f"{IOS_APP}.beta"]
    assert statement["relation"] == [OPENS_LINKS]
    assert statement["target"] == {
        "namespace": "android_app",
        "package_name": "com.example.palace",
        "sha256_cert_fingerprints": [RELEASE, DEBUG],
    }
    rules = statement["relation_extensions"][OPENS_LINKS]["dynamic_app_link_components"]
    assert rules == ios["components"]

    claimed = [
        "/join/K7MQ2XWD",
        "/league/R4TN8BQC",
        "/game/1",
        "/replay/1",
        "/account/confirm",
        "/account/reset",
    ]
    paths = [*claimed, "/", "/account/delete", "/admin/", "/api/v1/docs"]
    assert [path for path in paths if any(fnmatch(path, rule["/"]) for rule in rules)] == claimed


@pytest.mark.parametrize("path", [APPLE, ANDROID])
def test_without_an_app_there_is_no_file(client, path):
    assert client.get(path).status_code == 404


def test_meta_gives_what_the_operator_set(configure, anonymous):
    told = ok(anonymous.get("/meta"))
    assert told["links"] == {"privacy": None, "terms": None, "account_deletion": "/account/delete"}
    assert (told["min_app_version"], told["sign_in_providers"]) == (None, [])

    configure(
        PUBLIC_URL=SITE,
        PROXIES="1",
        PRIVACY_URL=f"{SITE}/p",
        TERMS_URL=f"{SITE}/t",
        MIN_APP_VERSION="1.4",
    )
    told = ok(anonymous.get("/meta"))
    assert told["min_app_version"] == "1.4"
    assert told["links"] == {
        "privacy": f"{SITE}/p",
        "terms": f"{SITE}/t",
        "account_deletion": f"{SITE}/account/delete",
    }
    configure(ACCOUNT_DELETION_URL=f"{SITE}/d")
    assert ok(anonymous.get("/meta"))["links"]["account_deletion"] == f"{SITE}/d"


def test_meta_lists_the_providers(apple, provider, anonymous):
    provider("acme")
    assert ok(anonymous.get("/meta"))["sign_in_providers"] == ["apple", "acme"]


def test_a_web_client_id_is_an_audience_and_gives_browsers_a_url(
    configure, provider, anonymous, settings
):
    loaded = configure(APPLE_CLIENT_IDS="app", APPLE_WEB_CLIENT_ID="a", GOOGLE_WEB_CLIENT_ID="g")
    settings.SIGN_IN_PROVIDERS = providers = loaded["SIGN_IN_PROVIDERS"]
    assert [one["client_ids"] for one in providers.values()] == [["app", "a"], ["g"]]
    assert {one["provider"]: one["url"] for one in ok(anonymous.get("/meta"))["web_sign_in"]} == {
        "apple": "https://appleid.apple.com/auth/authorize"
        "?client_id=a&response_mode=fragment&response_type=code%20id_token",
        "google": "https://accounts.google.com/o/oauth2/v2/auth?client_id=g&response_mode=fragment"
        "&response_type=id_token&scope=openid%20profile&prompt=select_account",
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("IOS_APPS", "com.example.palace"),
        ("ANDROID_APPS", "com.example.palace"),
        ("ANDROID_APPS", "com.example.palace=AB:CD"),
        ("MIN_APP_VERSION", "latest"),
        ("PRIVACY_URL", "javascript:alert(1)"),
        ("OIDC_PROVIDERS", "acme"),
        ("OIDC_PROVIDERS", '{"acme": {"issuer": "https://id.example", "client_ids": []}}'),
        ("OIDC_PROVIDERS", '{"acme": {"issuer": "http://id.example", "client_ids": ["a"]}}'),
        (
            "OIDC_PROVIDERS",
            '{"a": {"issuer": "https://id.example", "client_ids": ["a"], "web_url": "data:,"}}',
        ),
        ("APPLE_KEY_ID", "KEY"),
    ],
)
def test_a_bad_setting_is_named_at_start_up(configure, name, value):
    with pytest.raises(CannotStart, match=f"SHITHEAD_{name}"):
        configure(**{name: value})


@pytest.mark.parametrize("site", [SITE, None])
def test_a_mail_has_its_key_and_a_link_to_the_public_url_alone(
    transactional_db, anonymous, clock, mailoutbox, settings, site
):
    settings.PUBLIC_URL = site
    body = ADA | {"email": "ada@example.com"}
    elsewhere = {"Host": "elsewhere.example"}
    ada = Client.signed_in(anonymous.post("/auth/register", body, headers=elsewhere))
    anonymous.post("/auth/password/forgot", {"email": "ada@example.com"})
    clock.after()
    ok(ada.delete("/me/email", PROOF))
    clock.after()
    for mail, page in zip(mailoutbox, ("confirm", "reset", "reset"), strict=True):
        key = re.search(r"Key: (\S+)", mail.body)[1]
        links = re.findall(r"\S*/account/\S+", mail.body)
        assert links == ([f"{site}/account/{page}#{key}"] if site else [])
        assert ("open the link" in mail.body) == bool(site)
