from importlib.resources import files
from pathlib import Path

import environ
from django.utils.csp import CSP

from verification.intake import limits
from webapp import home

HOME = home.folder()
_env = environ.Env()
_PACKAGE = Path(__file__).parent
# A wheel carries templates and static files inside the package, and a checkout beside it.
_ASSETS = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

DEBUG = False
SECRET_KEY = home.secret_key(HOME)
ALLOWED_HOSTS = ["127.0.0.1", "localhost"]
ROOT_URLCONF = "webapp.urls"
TIME_ZONE = "UTC"
USE_I18N = False
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "bootstrap",
    "django_bootstrap5",
    "django_filters",
    "django_htmx",
    "django_tables2",
    "ninja",
    "webapp.teams",
    "webapp.audit",
    "webapp.jobs",
    "webapp.corpus",
    "webapp.lab",
    "webapp.cases",
    "webapp.uploads",
    "webapp.leads",
    "webapp.exports",
    "webapp.api",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "webapp.middleware.PageMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.contrib.humanize.templatetags.humanize",
                "django.templatetags.static",
                "django_bootstrap5.templatetags.django_bootstrap5",
                "webapp.tags",
            ],
        },
    }
]
BOOTSTRAP5 = {"set_placeholder": False, "server_side_validation": False}
DJANGO_TABLES2_TEMPLATE = "django_tables2/bootstrap5-responsive.html"

# The second overwrites what is deleted, which would otherwise stay in the file's free pages.
_PRAGMAS = "PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON"
DATABASES = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": HOME / "penmark.sqlite3",
        # Without IMMEDIATE, a transaction that reads and then writes fails at once if another has written.
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30, "init_command": _PRAGMAS},
    }
}
# It counts failed sign-ins, which must outlast a restart.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "cache",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    }
}
BROKER_FILE = HOME / "broker.sqlite3"
CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}

STORAGES = {
    "default": {
        "BACKEND": "django.core.files.storage.FileSystemStorage",
        "OPTIONS": {"location": HOME / "files", "allow_overwrite": True, "file_permissions_mode": 0o600},
    },
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}
STATIC_URL = "/static/"
STATICFILES_DIRS = [_ASSETS / "static", ("plotly", str(files("plotly") / "package_data"))]
SERVESTATIC_USE_FINDERS = True

# For reports, beside those in the home's folder `fonts`.
SYSTEM_FONTS = True

MAX_UPLOAD_BYTES = limits.FILE_BYTES
# A model or a file of word vectors, which is held in memory.
MAX_MODEL_BYTES = 2**30
DATA_UPLOAD_MAX_NUMBER_FILES = 5000
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000
DATA_UPLOAD_MAX_MEMORY_SIZE = 20 * 2**20
FILE_UPLOAD_MAX_MEMORY_SIZE = 50 * 2**20

AUTH_USER_MODEL = "teams.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
LOGIN_URL = LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "start"
PASSWORD_RESET_TIMEOUT = 3600
ACCOUNT_ADAPTER = "webapp.teams.signing_in.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_SESSION_REMEMBER = True
# An invitation vouches for a person, and a site may have no mail to verify an address with.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "Penmark: "
ACCOUNT_REAUTHENTICATION_METHODS = {"password", "mfa"}
MFA_ALLOW_UNVERIFIED_EMAIL = True
MFA_TOTP_ISSUER = "Penmark"

MAILERS: dict[str, dict[str, object]] = {"default": {"BACKEND": "django.core.mail.backends.dummy.EmailBackend"}}
if SENDS_MAIL := bool(_env.str("PENMARK_MAIL_URL", "")):
    _mail = _env.email_url("PENMARK_MAIL_URL")
    MAILERS["default"] = {
        "BACKEND": _mail["EMAIL_BACKEND"],
        "OPTIONS": {
            "host": _mail["EMAIL_HOST"],
            "port": _mail["EMAIL_PORT"],
            "username": _mail["EMAIL_HOST_USER"],
            "password": _mail["EMAIL_HOST_PASSWORD"],
            "use_tls": _mail.get("EMAIL_USE_TLS"),
            "use_ssl": _mail.get("EMAIL_USE_SSL"),
            "timeout": 20,
        },
    }
DEFAULT_FROM_EMAIL = _env.str("PENMARK_MAIL_FROM", "penmark@localhost")

SOCIALACCOUNT_ADAPTER = "webapp.teams.signing_in.SignOnAdapter"
SOCIALACCOUNT_EMAIL_AUTHENTICATION = SOCIALACCOUNT_EMAIL_AUTHENTICATION_AUTO_CONNECT = True
SOCIALACCOUNT_PROVIDERS = {}
# A button that posts would need the provider, and whatever it redirects to, in the policy's `form-action`.
SOCIALACCOUNT_LOGIN_ON_GET = True
if _issuer := _env.str("PENMARK_OIDC_URL", ""):
    _client = {
        "provider_id": "oidc",
        "name": _env.str("PENMARK_OIDC_NAME", "single sign-on"),
        "client_id": _env.str("PENMARK_OIDC_CLIENT_ID", ""),
        "secret": _env.str("PENMARK_OIDC_SECRET", ""),
        "settings": {"server_url": _issuer},
    }
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {"OAUTH_PKCE_ENABLED": True, "APPS": [_client]}

# Every program on this machine shares the browser's cookies for its address.
SESSION_COOKIE_NAME = "penmark_session"
CSRF_COOKIE_NAME = "penmark_csrf"
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

SECURE_CSP = {
    "default-src": [CSP.SELF],
    # plotly.js sets styles inline, and draws heat maps as images.
    "style-src": [CSP.SELF, CSP.UNSAFE_INLINE],
    "img-src": [CSP.SELF, "data:", "blob:"],
    "base-uri": [CSP.NONE],
    "object-src": [CSP.NONE],
    "form-action": [CSP.SELF],
    "frame-ancestors": [CSP.NONE],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "ERROR"},
    "loggers": {"django": {"level": "ERROR"}},
}
