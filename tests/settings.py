"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

os.environ["EVENTSENSE_HOME"] = tempfile.mkdtemp(prefix="eventsense-tests-")
os.environ["DATABASE_URL"] = os.environ.get("TEST_DATABASE_URL", "")
os.environ["CELERY_BROKER_URL"] = ""
# No test can reach a real network by default: these addresses fail before any connection or look-up.
for service in ("JETSTREAM", "BLUESKY_PUBLIC", "BLUESKY_ACCOUNT", "MASTODON", "X"):
    os.environ[f"EVENTSENSE_{service}_URL"] = "nowhere:"
atexit.register(shutil.rmtree, os.environ["EVENTSENSE_HOME"], ignore_errors=True)

from eventsense_site.settings import *  # noqa: E402, F403
from eventsense_site.settings import DATABASES, HOME  # noqa: E402

if not os.environ["DATABASE_URL"]:
    # A file, so that threads share it as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": str(HOME / "eventsense.sqlite3")}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
IN_MEMORY_MAIL = {"default": {"BACKEND": "django.core.mail.backends.locmem.EmailBackend"}}
