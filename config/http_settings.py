"""The settings of the HTTP layer, imported by the project's settings."""

from typing import Any

APPEND_SLASH = False

MIDDLEWARE = [
    "config.lib.http.observe.ObserveMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.lib.http.middleware.ApiMiddleware",
    "config.lib.http.middleware.AdminMiddleware",
]

SILENCED_SYSTEM_CHECKS = [
    # These look in MIDDLEWARE for the layers that AdminMiddleware runs on the admin's paths.
    "admin.E408",
    "admin.E409",
    "admin.E410",
    "security.W002",
    "security.W003",
    # HSTS for subdomains, and its preload list, bind hosts that are not this service's.
    "security.W005",
    "security.W021",
]

REST_FRAMEWORK: dict[str, Any] = {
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
    "NUM_PROXIES": 0,
}

SPECTACULAR_SETTINGS: dict[str, Any] = {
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
    "POSTPROCESSING_HOOKS": ["config.lib.http.schema.suit_generators"],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
