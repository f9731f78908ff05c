from typing import Any

import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


def extract(apps: Any, _: Any) -> None:
    """Each document so far is one plain text, in one version."""
    extractions, versions = apps.get_model("corpus", "Extraction").objects, apps.get_model("corpus", "Version").objects
    for pk in list(versions.filter(number=1).values_list("pk", flat=True)):
        version = versions.select_related("document").get(pk=pk)
        document, text = version.document, version.text.replace("\r\n", "\n").replace("\r", "\n")
        extractions.create(
            document=document, text=text, messages=[[0, document.date and str(document.date), "", 1, ""]]
        )
        versions.filter(pk=pk).update(created_at=document.created_at, created_by=document.created_by_id)


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Extraction",
            fields=[
                (
                    "document",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.PROTECT,
                        primary_key=True,
                        serialize=False,
                        to="corpus.document",
                    ),
                ),
                ("text", models.TextField()),
                ("messages", models.JSONField()),
                ("sender", models.TextField(blank=True)),
                ("transcribed", models.BooleanField(default=False)),
            ],
        ),
        migrations.AddField(
            model_name="version",
            name="change",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="version",
            name="created_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="version",
            name="created_by",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to=settings.AUTH_USER_MODEL
            ),
        ),
        migrations.AddField(
            model_name="version",
            name="exclusions",
            field=models.JSONField(default=list),
        ),
        migrations.RunPython(extract, migrations.RunPython.noop),
    ]
