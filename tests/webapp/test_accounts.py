import re
import runpy
import time
from importlib.util import find_spec
from urllib.parse import urlsplit

import pytest
import requests
from allauth.mfa.totp.internal import auth as totp
from django.core.mail import mailers
from django.test import Client
from oidc_provider_mock import run_server_in_thread

from webapp.teams import actions
from webapp.teams.models import Role, Token, User
from webapp.teams.signing_in import reset_link

OLD, NEW = "a long pass phrase", "another pass phrase"


def visitor():
    return Client(headers={"host": "localhost"})


def sign_in(password=OLD, browser=None):
    return (browser or visitor()).post("/sign-in/", {"login": "Owner@example.org", "password": password}, follow=True)


def logged(team):
    return list(
        team.entry_set.filter(action__startswith="account.").order_by("number").values_list("action", flat=True)
    )


@pytest.fixture
def owner(cast):
    cast.owner.set_password(OLD)
    cast.owner.save()
    return cast.owner


def test_sign_ins_are_limited_and_logged(cast, owner):
    assert "Fraud unit" in sign_in().text
    for _ in range(5):
        assert "password is wrong" in sign_in("guess").text
    assert "too many failed sign-ins" in sign_in().text
    assert logged(cast.team) == ["account.signed_in", *["account.sign_in_failed"] * 5] and logged(cast.other) == []


def test_changing_a_password_ends_other_sessions(cast, owner):
    here, there = sign_in().client, sign_in().client
    assert "too short" in here.post("/account/password/", {"oldpassword": OLD, "password1": "a", "password2": "a"}).text
    here.post("/account/password/", {"oldpassword": OLD, "password1": NEW, "password2": NEW})
    assert here.get("/").url.startswith("/teams/") and there.get("/").url.startswith("/sign-in/")
    assert "Fraud unit" in sign_in(NEW).text and "account.password_changed" in logged(cast.team)


@pytest.mark.parametrize("by_mail", [True, False])
def test_a_reset_link_works_once(cast, owner, settings, mailoutbox, by_mail):
    settings.SENDS_MAIL = by_mail
    pages = [visitor().post("/account/reset/", {"email": e}, follow=True).text for e in (owner.email, "no@example.org")]
    assert len(mailoutbox) == by_mail and all(("penmark reset-password" in page) != by_mail for page in pages)
    link = re.search(r"http\S+", mailoutbox[0].body)[0] if by_mail else reset_link(" OWNER@example.org", False)
    browser = visitor()
    browser.post(browser.get(link).url, {"password1": NEW, "password2": NEW})
    assert "Fraud unit" in sign_in(NEW).text and "account.password_reset" in logged(cast.team)
    assert "Bad Token" in visitor().get(link, follow=True).text


@pytest.mark.django_db(transaction=True)
def test_an_authenticator_is_asked_for_until_it_is_forgotten(cast, owner):
    def code():
        return totp.format_hotp_value(totp.hotp_value(secret, int(time.time()) // 30))

    browser = sign_in().client
    browser.post("/account/confirm/", {"password": OLD})
    secret = browser.get("/account/two-factor/totp/activate/").context["form"].secret
    browser.post("/account/two-factor/totp/activate/", {"code": code()})
    browser = sign_in().client
    assert browser.get(cast.team.get_absolute_url()).url.startswith("/sign-in/")
    assert (
        "Incorrect code"
        in sign_in(browser=browser).client.post("/account/two-factor/authenticate/", {"code": "1"}).text
    )
    assert "Fraud unit" in browser.post("/account/two-factor/authenticate/", {"code": code()}, follow=True).text
    reset_link(owner.email, forget_authenticator=True)
    assert "Fraud unit" in sign_in().text
    assert {"account.authenticator_added", "account.code_refused", "account.authenticator_removed"} < set(
        logged(cast.team)
    )


def test_sign_on_admits_accounts_and_the_invited_alone(cast, settings):
    def sign_on(email, start="/sign-in/", verified=True):
        requests.put(f"{issuer}/users/{email}", json={"email": email, "email_verified": verified, "name": "Sam"})
        browser = visitor()
        button = re.search(r'href="(/sign-on/[^"]+)">Continue with the force', browser.get(start).text)[1]
        back = urlsplit(
            requests.post(browser.get(button).url, {"sub": email}, allow_redirects=False).headers["Location"]
        )
        return browser.get(f"{back.path}?{back.query}", follow=True).text

    assert "Continue with" not in visitor().get("/sign-in/").text
    with run_server_in_thread() as server:
        issuer = f"http://localhost:{server.server_port}"
        app = {"provider_id": "oidc", "name": "the force", "client_id": "a", "secret": "b"}
        settings.SOCIALACCOUNT_PROVIDERS = {"openid_connect": {"APPS": [app | {"settings": {"server_url": issuer}}]}}
        assert "No account" in sign_on(cast.owner.email, verified=False) and "No account" in sign_on("sam@example.org")
        assert "Fraud unit" in sign_on(cast.owner.email)
        link = f"/join/{actions.invite(cast.owner, cast.team, Role.VIEWER)}/"
        assert "Fraud unit" in sign_on("Sam@example.org", link)
    assert User.objects.get(email="sam@example.org", name="Sam").membership_set.get().role == Role.VIEWER
    assert visitor().get(link).status_code == 404


def test_an_account_that_only_signs_on_is_told_what_an_authenticator_needs(cast):
    cast.owner.set_unusable_password()
    cast.owner.save()
    cast.owner.browser.force_login(cast.owner)
    assert "Set a password first" in cast.owner.browser.get("/account/two-factor/totp/activate/").text


def test_tokens_are_shown_once_kept_as_hashes_and_revoked(cast):
    url = f"/teams/{cast.team.pk}/tokens/"
    secret = cast.viewer.browser.post(url, {"name": "Mine"}).context["made"]
    token, program = Token.objects.get(), Client(headers={"host": "localhost", "authorization": f"Bearer {secret}"})
    assert secret not in f"{Token.objects.values()}{cast.team.entry_set.values()}{cast.viewer.browser.get(url).text}"
    actions.change_member(cast.owner, token.membership, Role.INVESTIGATOR)
    assert program.get("/api/v1/team").json()["role"] == "viewer"
    assert "Mine" not in cast.teammate.browser.get(url).text
    assert cast.teammate.browser.post(f"/tokens/{token.pk}/revoke/").status_code == 404
    cast.owner.browser.post(f"/tokens/{token.pk}/revoke/")
    assert program.get("/api/v1/team").status_code == 401


@pytest.mark.parametrize("scheme", ["smtp", "smtp+tls", "smtp+ssl"])
def test_the_mail_servers_address_reaches_the_mailer(monkeypatch, settings, scheme):
    monkeypatch.setenv("PENMARK_MAIL_URL", f"{scheme}://ann:p%40ss@localhost:2525")
    settings.MAILERS = runpy.run_path(find_spec("webapp.settings").origin)["MAILERS"]
    mailer = mailers.default
    assert (mailer.host, mailer.port, mailer.username, mailer.password) == ("localhost", 2525, "ann", "p@ss")
    assert (mailer.use_tls, mailer.use_ssl) == (scheme == "smtp+tls", scheme == "smtp+ssl")
