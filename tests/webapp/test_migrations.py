import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from webapp.audit import actions, queries
from webapp.cases.models import Note
from webapp.teams.models import Team

BEFORE_CASEWORK = [("audit", "0001_initial"), ("cases", "0002_explanation"), ("teams", "0001_initial")]


def test_the_models_need_no_migration(db):
    call_command("makemigrations", check=True, dry_run=True, verbosity=0)


@pytest.mark.django_db(transaction=True)
def test_notes_and_the_log_from_before_the_chain_are_kept():
    executor = MigrationExecutor(connection)
    executor.migrate(BEFORE_CASEWORK)
    old = executor.loader.project_state(BEFORE_CASEWORK).apps.get_model
    team, writer = old("teams", "Team").objects.create(name="Old"), old("teams", "User").objects.create(name="Zoë")
    case = old("cases", "Case").objects.create(team=team, reference="C-1", notes="Ask Zoë")
    for action, details in (("case.opened", {}), ("case.edited", {"notes": ["", "Ask Zoë"]})):
        old("audit", "Entry").objects.create(
            team=team, actor=writer, action=action, subject_id=case.pk, details=details
        )
    call_command("migrate", verbosity=0)

    team, note = Team.objects.get(), Note.objects.get()
    actions.record(None, "note.added", note)
    assert (note.text, note.created_by.name) == ("Ask Zoë", "Zoë")
    assert queries.faults(team) == [] and queries.head(team).number == 3 and "Zoë" in queries.entries(team)[1].details
