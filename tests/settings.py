"""The real settings with a throwaway home folder and a fast password hasher."""

import atexit
import os
import shutil
import tempfile

os.environ["KIBITZ_HOME"] = tempfile.mkdtemp(prefix="kibitz-test-")
atexit.register(shutil.rmtree, os.environ["KIBITZ_HOME"], ignore_errors=True)
for name in ("CELERY_BROKER_URL", "KIBITZ_URL", "KIBITZ_SERVING"):
    os.environ.pop(name, None)

from leagues.cli import compile_translations  # noqa: E402
from leagues.settings import *  # noqa: E402, F403
from leagues.settings import DATABASES, KIBITZ_HOME  # noqa: E402

compile_translations()

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # Spares every test client a scan of all static files.

_database = DATABASES["default"]
_database["CONN_MAX_AGE"] = 0  # A live server's threads must let go before the database is dropped.
if _database["ENGINE"].endswith("sqlite3"):
    # A file, so that threads lock it as they do in production.
    _database["TEST"] = {"NAME": str(KIBITZ_HOME / "test.sqlite3")}
    _database["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
    _database["OPTIONS"]["cached_statements"] = 4096  # Tests repeat each other's queries.
else:
    _database["TEST"] = {"NAME": f"test_kibitz_{os.getpid()}"}
