"""The real settings, on a throw-away data folder. DATABASE_URL and REDIS_URL are honoured."""

import atexit
import os
import shutil
import tempfile

for _name in [name for name in os.environ if name.startswith("SHITHEAD_")]:
    del os.environ[_name]
os.environ["SHITHEAD_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="palace-tests-")
os.environ["SHITHEAD_EMAIL_URL"] = "console://"  # In tests, Django keeps it in `mailoutbox`.
os.environ["SHITHEAD_EXPO_URL"] = "http://127.0.0.1:9"  # No test may reach the real one.
atexit.register(shutil.rmtree, _folder, ignore_errors=True)

from config.settings import *  # noqa: E402, F403
from config.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, because threads that share an in-memory database do not lock as they really would.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["CONN_MAX_AGE"] = 0
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    # The race tests hold a connection in each of their threads.
    DATABASES["default"]["OPTIONS"]["pool"].update(max_size=30, timeout=30)

# Only the tests in tests/system run workers, and they bring their own broker.
CELERY_BROKER_URL = "memory://localhost"
CELERY_BROKER_TRANSPORT = "config.workers.memory:Transport"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
RATE_LIMITS = False
# Tests often set the middleware up afresh, and WhiteNoise would read every static file.
WHITENOISE_AUTOREFRESH = True
