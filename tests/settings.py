import atexit
import os
import shutil
import tempfile

os.environ["PENMARK_HOME"] = tempfile.mkdtemp(prefix="penmark-tests-")
atexit.register(shutil.rmtree, os.environ["PENMARK_HOME"], ignore_errors=True)

from webapp.settings import *  # noqa: E402, F403
from webapp.settings import DATABASES, HOME  # noqa: E402

# A file, as in use: a database in memory locks differently.
DATABASES["default"]["TEST"] = {"NAME": HOME / "test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
