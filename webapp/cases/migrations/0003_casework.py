import uuid
from typing import Any

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


def keep_notes(apps: Any, schema_editor: Any) -> None:
    """A case's one text becomes its first note, by whoever wrote it last."""
    Note, edits = apps.get_model("cases", "Note"), apps.get_model("audit", "Entry").objects.filter(action="case.edited")
    for case in apps.get_model("cases", "Case").objects.exclude(notes=""):
        edit = edits.filter(subject_id=str(case.pk), details__contains='"notes": [').order_by("number").last()
        by, at = (edit.actor_id, edit.at) if edit else (case.created_by_id, case.created_at)
        note = Note.objects.create(team_id=case.team_id, case=case, text=case.notes, created_by_id=by)
        Note.objects.filter(pk=note.pk).update(created_at=at)


class Migration(migrations.Migration):
    dependencies = [
        ("audit", "0002_chain"),
        ("cases", "0002_explanation"),
        ("teams", "0002_casework"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="case",
            name="assignee",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="case",
            name="status",
            field=models.CharField(
                choices=[("open", "Open"), ("in_review", "In review"), ("closed", "Closed")],
                default="open",
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="comparison",
            name="earlier",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="later", to="cases.comparison"
            ),
        ),
        migrations.AlterField(
            model_name="answer",
            name="finding",
            field=models.CharField(
                blank=True,
                choices=[
                    ("same", "Supports the same author"),
                    ("different", "Supports a different author"),
                    ("inconclusive", "Inconclusive"),
                    ("declined", "Declined"),
                    ("erased", "Erased"),
                ],
                max_length=12,
            ),
        ),
        migrations.CreateModel(
            name="Note",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("text", models.TextField()),
                ("case", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="cases.case")),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                (
                    "verdict",
                    models.CharField(choices=[("approved", "Approved"), ("returned", "Returned")], max_length=10),
                ),
                ("reason", models.TextField()),
                ("comparison", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="cases.comparison")),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "ordering": ["created_at"],
            },
        ),
        migrations.RunPython(keep_notes, migrations.RunPython.noop),
        migrations.RemoveField(model_name="case", name="notes"),
    ]
