"""Settings for every kind of installation, chosen by environment variables (docs/hosting.md).

Importing this module touches no file, so commands that need no database need no home folder.
"""

import os
from datetime import timedelta
from pathlib import Path
from typing import Any

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port
from django.utils.functional import SimpleLazyObject

from leagues.hosting import home, public_url

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[Club] run.

PACKAGE_DIR = Path(__file__).resolve().parent
KIBITZ_HOME = home.locate()

DEBUG = os.environ.get("KIBITZ_DEBUG") == "1"
SECRET_KEY = os.environ.get("KIBITZ_SECRET_KEY") or SimpleLazyObject(
    lambda: home.secret_key(KIBITZ_HOME)
)

INSTALLED_APPS = [
    "leagues.apps.LeaguesConfig",
    "leagues.apps.KibitzAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "axes",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "leagues.web.cache.page_cache",
    "django.middleware.security.SecurityMiddleware",
    "leagues.web.cache.keep_styles_and_scripts",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "leagues.web.middleware.content_security_policy",
    "leagues.api.cors.open_public_reads",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "leagues.web.middleware.known_hosts_only",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "leagues.web.middleware.limit_body_size",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
    "leagues.sharing.pages.embedding.Embedding",
]
ROOT_URLCONF = "leagues.urls"
WSGI_APPLICATION = "leagues.wsgi.application"

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside the package; a checkout has them beside it.
        "DIRS": [
            PACKAGE_DIR / "templates"
            if (PACKAGE_DIR / "templates").is_dir()
            else PACKAGE_DIR.parent / "templates"
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # Served from the packages themselves: nothing to collect.
WHITENOISE_MAX_AGE = 0 if DEBUG else 600

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("de", "Deutsch"), ("hu", "Magyar")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
FORMAT_MODULE_PATH = "leagues.locale_formats"
TIME_ZONE = "UTC"

# Database


def _database(url: str) -> dict[str, Any]:
    if not url:
        chosen = {"ENGINE": "django.db.backends.sqlite3", "NAME": KIBITZ_HOME / "kibitz.sqlite3"}
    else:
        try:
            chosen = dict(dj_database_url.parse(url))
        except ValueError as error:
            raise ImproperlyConfigured(
                "DATABASE_URL must look like postgres://user:password@host/database."
            ) from error
    options: dict[str, Any] = {"connect_timeout": 5}
    if chosen["ENGINE"] == "django.db.backends.sqlite3":
        options = {
            # Without fullfsync, macOS leaves a commit in the drive's cache.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
            "timeout": 20,
            # A reader that turns writer midway fails at once instead of waiting its turn.
            "transaction_mode": "IMMEDIATE",
        }
    given: Any = chosen.get("OPTIONS", {})
    return {**chosen, "OPTIONS": options | given, "CONN_MAX_AGE": None, "CONN_HEALTH_CHECKS": True}


DATABASES = {"default": _database(os.environ.get("DATABASE_URL", ""))}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Tasks

CELERY_BROKER_URL = os.environ.get("CELERY_BROKER_URL") or "memory://"
if os.environ.get("CELERY_BROKER_URL"):
    TASK_RUNNER = "broker"
else:
    TASK_RUNNER = "embedded" if os.environ.get("KIBITZ_SERVING") else "inline"

CELERY_TASK_QUEUES = {name: {"routing_key": name} for name in ("standings", "history")}
CELERY_TASK_DEFAULT_QUEUE = "standings"
CELERY_TASK_ROUTES = {
    f"leagues.tasks.{name}": {"queue": "history"} for name in ("publish_season", "publish_ratings")
}
CELERY_BEAT_SCHEDULE = {
    "sweep": {"task": "leagues.tasks.sweep", "schedule": 2.0, "options": {"expires": 10}}
}
CELERY_BEAT_SCHEDULER = "leagues.hosting.queues:Beat"
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
# The database is the to-do list, so a sender gives up on a silent broker instead of waiting.
CELERY_TASK_PUBLISH_RETRY = False
CELERY_BROKER_TRANSPORT_OPTIONS = {
    "socket_timeout": 1,
    "socket_connect_timeout": 1,
    "max_retries": 0,
    # Acknowledging in Redis can time out, and a worker then waits for that message for ever.
    # Redelivery is not needed: the sweep finds whatever a dead worker left undone.
    "ack_emulation": False,
}

# Accounts

AUTH_USER_MODEL = "leagues.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "/admin/login/"
LOGIN_REDIRECT_URL = "/admin/"
LOGOUT_REDIRECT_URL = LOGIN_URL

# A whole hall shares one address, so a lock holds one name at one address, and not for long.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_VERBOSE = False
AXES_LOCKOUT_TEMPLATE = "accounts/locked_out.html"
AXES_CLIENT_IP_CALLABLE = "leagues.hosting.addresses.client_address"

# Address and TLS

KIBITZ_URL = public_url.as_origin(os.environ.get("KIBITZ_URL", ""))
LISTEN_HOST = os.environ.get("KIBITZ_LISTEN_HOST", "")  # `serve` tells its workers.
ALLOWED_HOSTS = ["*"]  # Narrowed to local names by leagues.web.middleware.known_hosts_only.
if KIBITZ_URL:
    CSRF_TRUSTED_ORIGINS = [KIBITZ_URL]
    _name, _port = split_domain_port(KIBITZ_URL.partition("://")[2])
    ALLOWED_HOSTS = [_name, "localhost", "127.0.0.1", "[::1]"]
if KIBITZ_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Leaving the browsers' built-in list again takes months, so joining it is the host's choice.
    SECURE_HSTS_PRELOAD = os.environ.get("KIBITZ_HSTS_PRELOAD") == "1"
    SILENCED_SYSTEM_CHECKS = ["security.W021"]
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers only complain about it over plain HTTP.

# Limits

BODY_PATIENCE_SECONDS = 20  # For a visitor's body, or each such length of a longer one.
MAX_VISITOR_BODY_SIZE = 128 * 1024  # Without a log-in or a token. A match of 1,000 deals fits.
DATA_UPLOAD_MAX_MEMORY_SIZE = 1024 * 1024
MAX_UPLOAD_SIZE = 200 * 1024 * 1024  # For staff. Each kind of file has its own, lower limit.
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # Ticking a thousand players is one form.

# API

REST_FRAMEWORK: dict[str, Any] = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["leagues.api.authentication.TokenAuthentication"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "leagues.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_PARSER_CLASSES": ["leagues.api.parsing.StrictJsonParser"],
    "DEFAULT_PERMISSION_CLASSES": [],  # Roles belong to clubs: see ApiView.admit.
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "leagues.api.schema.Schema",
    "DEFAULT_THROTTLE_CLASSES": ["leagues.api.limits.WriteLimit"],
    "EXCEPTION_HANDLER": "leagues.api.errors.handle",
    "URL_FORMAT_OVERRIDE": None,
}
API_WRITES_PER_MINUTE = int(os.environ.get("KIBITZ_API_WRITES_PER_MINUTE") or 12_000)
SPECTACULAR_SETTINGS: dict[str, Any] = {
    "TITLE": "Kibitz",
    "VERSION": "1",
    "DESCRIPTION": "Tournaments, leagues and ratings for card clubs.",
    "OAS_VERSION": "3.1.0",
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": ["leagues.api.declared.add_components"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "axes": {"level": "ERROR"},
    },
}
