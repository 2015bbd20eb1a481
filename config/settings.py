"""Django's settings. docs/running/settings.md lists the variables that change them."""

from pathlib import Path
from typing import Any

from corsheaders.defaults import default_headers

from config import app_settings, redis_url
from config import environment as env
from config.lib import data_folder
from config.lib.db.postgres.connection import Connection

DEBUG = env.switch("SHITHEAD_DEBUG", default=False)
DATA_DIR = data_folder.data_dir()
SECRET_KEY = env.text("SHITHEAD_SECRET_KEY") or data_folder.secret_key(DATA_DIR)

# Applications

INSTALLED_APPS = [
    "accounts",
    "games",
    "games.web",
    "leagues",
    "django.contrib.admin.apps.SimpleAdminConfig",  # `moderation.admin` has the site.
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "corsheaders",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "moderation",  # It is last, since its groups need the other apps' permissions.
]
ROOT_URLCONF = "config.urls"
AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "accounts.actions.passwords.SignOutOnChange"},
]
OTP_TOTP_ISSUER = "Palace admin"
SESSION_COOKIE_AGE = 12 * 3600  # Only staff have sessions.
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
TIME_ZONE = "UTC"
USE_I18N = False

# Static files are served straight from the installed packages, so there is no collectstatic.
STATIC_URL = "/static/"
# The browser table imports the JavaScript client, which has the same place in the wheel.
STATICFILES_DIRS = [("palace-client", Path(__file__).parents[1] / "clients" / "js" / "src")]
WHITENOISE_USE_FINDERS = True

# HTTP

APPEND_SLASH = False

MIDDLEWARE = [
    "config.lib.http.observe.ObserveMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.lib.http.middleware.ApiMiddleware",
    "config.lib.http.middleware.Sessions",
    "django.middleware.csrf.CsrfViewMiddleware",
    "config.lib.http.middleware.SessionUsers",
    "django_otp.middleware.OTPMiddleware",
    "config.lib.http.middleware.Messages",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
]
CSRF_FAILURE_VIEW = "config.lib.http.handlers.expired_form"

# HSTS for subdomains, and its preload list, bind hosts that are not this service's.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

PUBLIC_URL = env.origin("SHITHEAD_PUBLIC_URL")
ALLOWED_HOSTS = env.words("SHITHEAD_ALLOWED_HOSTS") or ["*"]
RATE_LIMITS = env.switch("SHITHEAD_RATE_LIMITS", default=True)
WEB_THREADS = env.number("SHITHEAD_WEB_THREADS", 8, least=1, most=256)
KERNEL_DIR = data_folder.kernel_dir()
COMPILE_AHEAD = env.switch("SHITHEAD_COMPILE_AHEAD", default=True)
ONE_CORE = env.switch("SHITHEAD_ONE_CORE", default=True)
MAX_BODY_BYTES = env.number("SHITHEAD_MAX_BODY_BYTES", 2**20, least=2**10, most=2**26)
DATA_UPLOAD_MAX_MEMORY_SIZE = MAX_BODY_BYTES
BODY_SECONDS = env.number("SHITHEAD_BODY_SECONDS", 20, least=1, most=600)

PROXIES = env.proxies("SHITHEAD_PROXIES", "SHITHEAD_HTTPS_PROXIES", PUBLIC_URL)
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXIES else None
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = (PUBLIC_URL or "").startswith("https:")
if PUBLIC_URL and SESSION_COOKIE_SECURE and PROXIES:  # Only a proxy can say what came over TLS.
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_REDIRECT_EXEMPT = [r"^(healthz|readyz|metrics)/?$"]
    SECURE_HSTS_SECONDS = 180 * 86400

_origins = env.origins("SHITHEAD_CORS_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin for origin in _origins if origin != "*"]
CORS_ALLOW_HEADERS = [*default_headers, "idempotency-key", "if-none-match", "last-event-id"]
CORS_EXPOSE_HEADERS = [
    "Allow",
    "Content-Disposition",
    "Date",
    "ETag",
    "Location",
    "Retry-After",
    "WWW-Authenticate",
    "X-Request-Id",
]

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["accounts.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["config.lib.http.json.JsonParser"],
    "DEFAULT_RENDERER_CLASSES": ["config.lib.http.json.JsonRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "config.lib.http.json.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "config.lib.http.schema.AutoSchema",
    "EXCEPTION_HANDLER": "config.lib.http.handlers.api_exception",
    "DATETIME_FORMAT": None,  # The renderer writes times.
    "URL_FORMAT_OVERRIDE": None,
    "NUM_PROXIES": PROXIES,
}

SPECTACULAR_SETTINGS = {
    "TITLE": "Palace API",
    "VERSION": "1",
    "DESCRIPTION": (
        "Play the card game Palace against friends and bots.\n\n"
        "Start with `POST /api/v1/auth/guest` and send its token as "
        "`Authorization: Bearer TOKEN`. Errors are RFC 9457 problem documents with a stable "
        "`code`. Lists are paged: follow `next` until it is null. Responses may gain fields, "
        "and sets of words may gain words."
    ),
    "OAS_VERSION": "3.0.3",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "SORT_OPERATIONS": False,
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["config.lib.http.schema.adapt_for_generators"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}

# Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, dict[str, Any]]
if _postgres := env.postgres("DATABASE_URL"):
    _pool_size = env.number("SHITHEAD_DATABASE_CONNECTIONS", 20, least=2, most=1000)
    _postgres["ENGINE"] = "config.lib.db.postgres"
    _postgres["OPTIONS"] = {
        "connect_timeout": 3,
        "target_session_attrs": "read-write",  # A standby could take no move.
        "tcp_user_timeout": 10_000,
        # That covers only unacknowledged data. These notice a host that vanishes while we wait.
        "keepalives_idle": 5,
        "keepalives_interval": 2,
        "prepare_threshold": 0,  # It applies only to `prepared_cursor`.
        "pool": {
            "connection_class": Connection,
            "min_size": 1,
            "max_size": _pool_size,
            "timeout": 3,
            # Short, so that the pool's back-off never leaves it idle once the database is back.
            "reconnect_timeout": 3,
        },
        **_postgres.get("OPTIONS", {}),
    }
    DATABASES = {"default": _postgres}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": DATA_DIR / "db.sqlite3",
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                # A deferred transaction fails at once when it meets a writer; this kind waits.
                "transaction_mode": "IMMEDIATE",
                "timeout": 10,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            },
        }
    }
    CELERY_DB_REUSE_MAX = 10_000  # Or Celery would reopen the file for every task.

_redis = redis_url.read("REDIS_URL")
REDIS_URL = _redis.for_redis_py if _redis else None
CELERY_BROKER_URL = _redis.for_kombu if _redis else "memory://localhost"
CELERY_BROKER_TRANSPORT = None if _redis else "config.workers.memory:Transport"
CELERY_BROKER_USE_SSL = _redis.tls if _redis else None
CELERY_BROKER_TRANSPORT_OPTIONS = {
    # The database knows what is due, so Redis need not track what a worker has taken.
    "ack_emulation": False,
    "socket_timeout": 3,
    "socket_connect_timeout": 3,
    "health_check_interval": 5,
    **(_redis.transport_options if _redis else {}),
}

GUEST_DAYS = env.number("SHITHEAD_GUEST_DAYS", 180, least=0, most=36500)
ANY_GUEST_DAYS = env.number("SHITHEAD_ANY_GUEST_DAYS", 0, least=0, most=36500)

# Mail

_sender, _domain = env.text("SHITHEAD_EMAIL_FROM"), env.domain(PUBLIC_URL)
DEFAULT_FROM_EMAIL = _sender or f"Palace <palace@{_domain or 'localhost'}>"
EMAIL_TIMEOUT = 10
_mail = env.mail_server("SHITHEAD_EMAIL_URL")
MAIL_IS_ON = bool(_mail)
MAIL_LACKS_SENDER = False
if _mail is None or _mail.scheme == "console":
    EMAIL_BACKEND = f"django.core.mail.backends.{'console' if _mail else 'dummy'}.EmailBackend"
else:
    EMAIL_HOST = _mail.hostname
    EMAIL_PORT = _mail.port or env.SMTP_PORTS[_mail.scheme]
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = env.credentials(_mail)
    EMAIL_USE_TLS = _mail.scheme == "smtp+starttls"
    EMAIL_USE_SSL = _mail.scheme == "smtps"
    MAIL_LACKS_SENDER = not (_sender or _domain)

# Signing in with a provider

SIGN_IN_PROVIDERS = app_settings.providers(
    apple="SHITHEAD_APPLE_CLIENT_IDS",
    apple_web="SHITHEAD_APPLE_WEB_CLIENT_ID",
    google="SHITHEAD_GOOGLE_CLIENT_IDS",
    google_web="SHITHEAD_GOOGLE_WEB_CLIENT_ID",
    others="SHITHEAD_OIDC_PROVIDERS",
)
APPLE_KEY = app_settings.apple_key(
    file="SHITHEAD_APPLE_KEY_FILE", key_id="SHITHEAD_APPLE_KEY_ID", team_id="SHITHEAD_APPLE_TEAM_ID"
)

# Mobile apps

IOS_APPS = app_settings.ios_apps("SHITHEAD_IOS_APPS")
ANDROID_APPS = app_settings.android_apps("SHITHEAD_ANDROID_APPS")
MIN_APP_VERSION = app_settings.version("SHITHEAD_MIN_APP_VERSION")
PRIVACY_URL = app_settings.link("SHITHEAD_PRIVACY_URL")
TERMS_URL = app_settings.link("SHITHEAD_TERMS_URL")
ACCOUNT_DELETION_URL = app_settings.link("SHITHEAD_ACCOUNT_DELETION_URL")

# Push and the webhook

FIREBASE_CREDENTIALS = env.text("SHITHEAD_FIREBASE_CREDENTIALS")
WEB_PUSH_HOSTS = app_settings.hosts("SHITHEAD_WEB_PUSH_HOSTS")
WEB_PUSH_SUBJECT = app_settings.web_push_subject(PUBLIC_URL)
EXPO_URL = (app_settings.link("SHITHEAD_EXPO_URL") or "https://exp.host").rstrip("/")
EXPO_ACCESS_TOKEN = env.text("SHITHEAD_EXPO_ACCESS_TOKEN")
WEBHOOK = app_settings.webhook(
    url="SHITHEAD_WEBHOOK_URL", secret="SHITHEAD_WEBHOOK_SECRET", events="SHITHEAD_WEBHOOK_EVENTS"
)

# Logs and metrics

METRICS_TOKEN = env.text("SHITHEAD_METRICS_TOKEN")
SENTRY_DSN = app_settings.sentry_dsn("SHITHEAD_SENTRY_DSN")
_level = env.choice("SHITHEAD_LOG_LEVEL", ["debug", "info", "warning", "error"], "info").upper()
OUR_PACKAGES = ("accounts", "config", "games", "leagues", "moderation")
_handlers = {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}}
if SENTRY_DSN:
    _handlers["sentry"] = {
        "class": "sentry_sdk.integrations.logging.EventHandler",
        "level": "ERROR",
    }
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "config.lib.logs.Formatter"}},
    "filters": {"only_crashes": {"()": "config.lib.logs.OnlyCrashes"}},
    "handlers": _handlers,
    "root": {"handlers": list(_handlers), "level": "WARNING"},
    "loggers": {
        **{package: {"level": _level} for package in OUR_PACKAGES},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR", "filters": ["only_crashes"]},
    },
}
