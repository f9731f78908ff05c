from django.test import Client
from django.utils import timezone

from webapp.teams import actions
from webapp.teams.models import Invitation, Role, User

ACCOUNT = {"name": "New", "email": "New@Example.org", "password": "a long pass phrase", "team_name": "First"}


def visitor(**kwargs):
    return Client(headers={"host": "localhost"}, **kwargs)


def test_the_first_link_works_once_and_adopts_the_demo(db):
    demo = actions.create_team(None, "Demo", is_demo=True)
    stale, token = actions.invite_first_account(), actions.invite_first_account()
    assert visitor().get(f"/join/{stale}/").status_code == 404
    assert "too short" in visitor().post(f"/join/{token}/", ACCOUNT | {"password": "short"}).text
    assert "First" in visitor().post(f"/join/{token}/", ACCOUNT, follow=True).text
    assert visitor().post(f"/join/{token}/", ACCOUNT | {"email": "b@example.org"}).status_code == 404
    assert actions.invite_first_account() is None and demo.membership_set.get().role == Role.OWNER
    signing_in = visitor().post("/sign-in/", {"login": "NEW@example.org", "password": ACCOUNT["password"]})
    assert signing_in.status_code == 302


def test_an_invitation_gives_its_role_to_a_new_or_an_existing_account(cast):
    page = cast.owner.browser.post(f"/teams/{cast.team.pk}/invitations/", {"role": Role.VIEWER}, follow=True)
    link = page.context["link"]
    assert link.split("/")[-2] not in str(Invitation.objects.values()[0])
    assert "already an account" in visitor().post(link, ACCOUNT | {"email": cast.outsider.email}).text
    cast.outsider.browser.post(link)
    visitor().post(f"/join/{actions.invite(cast.owner, cast.team, Role.INVESTIGATOR)}/", ACCOUNT)
    roles = dict(cast.team.membership_set.values_list("user__name", "role"))
    assert (roles["Outsider"], roles["New"]) == (Role.VIEWER, Role.INVESTIGATOR)


def test_invitations_expire_and_only_owners_make_them(cast):
    token = actions.invite(cast.owner, cast.team, Role.OWNER)
    Invitation.objects.update(expires_at=timezone.now())
    assert visitor().post(f"/join/{token}/", ACCOUNT).status_code == 404
    assert not User.objects.filter(name="New")
    assert cast.teammate.browser.post(f"/teams/{cast.team.pk}/invitations/", {"role": 3}).status_code == 404


def test_a_team_keeps_an_owner_and_a_removed_one_keeps_no_link(cast):
    own, teammates = (cast.team.membership_set.get(user=user) for user in (cast.owner, cast.teammate))
    assert "always keeps an owner" in cast.owner.browser.post(f"/members/{own.pk}/", {"role": 1}, follow=True).text
    token = actions.invite(cast.owner, cast.team, Role.OWNER)
    cast.owner.browser.post(f"/members/{teammates.pk}/", {"role": Role.OWNER})
    cast.teammate.browser.post(f"/members/{own.pk}/", {"role": "remove"})
    assert cast.owner.browser.get(f"/join/{token}/").status_code == 404
    assert cast.owner.browser.get(cast.team.get_absolute_url()).status_code == 404


def test_the_start_page_is_the_team_last_used(cast):
    second = cast.owner.browser.post("/teams/new/", {"name": "Second"}, follow=True).context["team"]
    assert cast.owner.browser.get("/").url == second.get_absolute_url()


def test_pages_are_locked_down(db):
    page = visitor().get("/sign-in/")
    assert "default-src 'self'" in page["Content-Security-Policy"] and "no-store" in page["Cache-Control"]
    assert visitor(enforce_csrf_checks=True).post("/sign-in/").status_code == 403
    assert Client(headers={"host": "rebound.example"}).get("/sign-in/").status_code == 400
