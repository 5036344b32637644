"""Everything an operator can change comes from the environment; docs/settings.md lists it."""

from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
from django.core.exceptions import ImproperlyConfigured
from django.utils.csp import CSP
from platformdirs import user_data_path

from eventsense_site import environment

django_stubs_ext.monkeypatch()  # lets annotations say ModelAdmin[Post]

PACKAGE = Path(__file__).parent
HOME = Path(environment.text("EVENTSENSE_HOME") or user_data_path("EventSense", appauthor=False)).expanduser().resolve()
HOME.mkdir(mode=0o700, parents=True, exist_ok=True)

# Safety

DEBUG = environment.flag("EVENTSENSE_DEBUG")
SECRET_KEY_FILE = HOME / "secret-key"
SECRET_KEY = environment.text("EVENTSENSE_SECRET_KEY") or environment.stored_secret(SECRET_KEY_FILE)
SITE_URL = environment.address("EVENTSENSE_URL", ["http", "https"], "http://127.0.0.1:8000").rstrip("/")
if urlsplit(SITE_URL).path:
    raise ImproperlyConfigured("EVENTSENSE_URL can have no path: EventSense needs a host name of its own.")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", urlsplit(SITE_URL).hostname]
CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
METRICS_TOKEN = environment.text("EVENTSENSE_METRICS_TOKEN")
ALLOW_PRIVATE_ADDRESSES = environment.flag("EVENTSENSE_ALLOW_PRIVATE_ADDRESSES")
PICTURE_HOSTS = [  # the only other servers that a reader's browser is sent to
    *("pbs.twimg.com", "cdn.bsky.app", "video.bsky.app", "files.mastodon.social", "files.mastodon.online"),
    *environment.text("EVENTSENSE_PICTURE_HOSTS").lower().replace(",", " ").split(),
]
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "img-src": [CSP.SELF, "data:", *(f"https://{host}" for host in PICTURE_HOSTS)],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "events"
LOGOUT_REDIRECT_URL = "login"

# Application

INSTALLED_APPS = [
    "eventsense_site.apps.SiteConfig",
    "analytics",
    "entities",
    "monitoring",
    "eventsense_site.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]
ROOT_URLCONF = "eventsense_site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # A wheel carries the templates inside this package; a checkout has them beside it.
        "DIRS": [PACKAGE / "templates" if (PACKAGE / "templates").is_dir() else PACKAGE.parent / "templates"],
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
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # no collectstatic step to forget
MAX_REQUEST_BYTES = 5 * 2**30  # above the limit on uploads, which has the clearer message
MEDIA_ROOT = HOME / "uploads"  # never served

LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("el", "Ελληνικά")]
LOCALE_PATHS = [PACKAGE / "locale"]
TIME_ZONE = "UTC"

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "eventsense_site.api.authentication.BearerAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_THROTTLE_CLASSES": ["rest_framework.throttling.UserRateThrottle"],
    "DEFAULT_THROTTLE_RATES": {"user": f"{environment.number('EVENTSENSE_API_REQUESTS_PER_MINUTE', 600)}/minute"},
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "EventSense",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
    "COMPONENT_SPLIT_REQUEST": True,
    "SCHEMA_PATH_PREFIX": "/api",
}

# Database

if database_url := environment.address("DATABASE_URL", ["postgresql", "postgres"]):
    DATABASES = {"default": dj_database_url.parse(database_url, conn_max_age=None, conn_health_checks=True)}
else:
    DATABASES = {
        "default": {
            "ENGINE": "django.db.backends.sqlite3",
            "NAME": str(HOME / "eventsense.sqlite3"),
            "CONN_MAX_AGE": None,
            "OPTIONS": {
                "transaction_mode": "IMMEDIATE",
                "timeout": 20,
                "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-65536",
            },
        }
    }

# Background work


class JobKind(NamedTuple):
    handler: str  # called with the job and its Progress
    queue: str = "default"


JOBS = {
    "search": JobKind("monitoring.collecting.searching:search"),
    "alerts": JobKind("analytics.alerts.delivering:deliver", queue="alerts"),
    "expire": JobKind("monitoring.retention:expire_posts"),
    "delete": JobKind("monitoring.retention:delete_event"),
    "import": JobKind("monitoring.importing.job:run"),
    "aliases": JobKind("entities.suggesting:find_suggestions"),
    "analyse": JobKind("analytics.pipeline:analyse"),
    "evaluate": JobKind("analytics.evaluation.report:evaluate"),
    "improve": JobKind("analytics.evaluation.improving:improve"),
    "live": JobKind("analytics.detection.job:detect", queue="live"),
    "replay": JobKind("analytics.detection.copies.replay_event"),
}
ANALYSIS_JOBS = ["live", "analyse"]
AFTER_ANALYSIS = ["analytics.alerts.post_watch:watch_posts"]  # called with the event
QUEUES = ["default", "live", "alerts"]
DUTIES = {  # seconds between calls
    "analytics.alerts.delivering:request_deliveries": 1,
    "analytics.alerts.source_watch:watch_sources": 30,
    "monitoring.jobs.queueing:resend_lost_jobs": 2,
    "monitoring.jobs.queueing:forget_old_jobs": 600,
    "monitoring.importing.uploads:settle_uploads": 10,
    "analytics.detection.announcing:close_due_windows": 1,
    "monitoring.collecting.searching:forget_unused_passwords": 60,
    "monitoring.retention:request_expiry": 3600,
}
# Further loops that `serve` runs, each called with a threading.Event that says stop.
SERVICES = ["monitoring.collecting.supervising:run_collectors"]

CELERY_BROKER_URL = environment.address("CELERY_BROKER_URL", ["redis", "rediss", "amqp", "amqps"])
CELERY_TASK_DEFAULT_QUEUE = "default"
CELERY_TASK_QUEUES = {queue: {"routing_key": queue} for queue in QUEUES}
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_WORKER_HIJACK_ROOT_LOGGER = False

# Live sources

JETSTREAM_URLS = environment.text(  # separated by spaces; each failure moves on to the next
    "EVENTSENSE_JETSTREAM_URL",
    "wss://jetstream.us-east.bsky.network/subscribe wss://jetstream.us-west.bsky.network/subscribe",
).split()
BLUESKY_PUBLIC_URL = environment.text("EVENTSENSE_BLUESKY_PUBLIC_URL", "https://public.api.bsky.app").rstrip("/")
BLUESKY_ACCOUNT_URL = environment.text("EVENTSENSE_BLUESKY_ACCOUNT_URL", "https://bsky.social").rstrip("/")
MASTODON_URL = environment.text("EVENTSENSE_MASTODON_URL", "https://mastodon.social").rstrip("/")
X_URL = environment.text("EVENTSENSE_X_URL", "https://api.x.com/2").rstrip("/")

# E-mail and logs

_SMTP = {
    "host": environment.text("EMAIL_HOST"),
    "port": environment.number("EMAIL_PORT", 587),
    "username": environment.text("EMAIL_HOST_USER"),
    "password": environment.text("EMAIL_HOST_PASSWORD"),
    "use_tls": environment.flag("EMAIL_USE_TLS", default=True),
    "timeout": 20,
}
MAILERS = {"default": {"OPTIONS": _SMTP}} if _SMTP["host"] else {}
SILENCED_SYSTEM_CHECKS = ["mail.W001"]  # mail is optional
DEFAULT_FROM_EMAIL = environment.text("EMAIL_FROM", "eventsense@localhost")

LOG_LEVEL = environment.choice("EVENTSENSE_LOG_LEVEL", ("debug", "info", "warning", "error", "critical"), "warning")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": LOG_LEVEL.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        "waitress.queue": {"level": "ERROR"},
        "httpx2": {"level": "ERROR"},  # it would log webhooks' addresses, which are secrets
    },
}
