import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0002_explanation"),
        ("corpus", "0002_extractions"),
        ("jobs", "0001_initial"),
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Upload",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("title", models.TextField()),
                ("files", models.JSONField()),
                ("genres", models.JSONField()),
                ("population", models.JSONField(null=True)),
                ("quick", models.JSONField(null=True)),
                ("answers", models.JSONField(default=list)),
                ("preview", models.JSONField(null=True)),
                ("plan", models.JSONField(null=True)),
                ("writers", models.JSONField(default=list)),
                ("receipt", models.JSONField(null=True)),
                ("discarded", models.BooleanField(default=False)),
                (
                    "author",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="corpus.author"),
                ),
                ("case", models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="cases.case")),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("documents", models.ManyToManyField(to="corpus.document")),
                ("job", models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, to="jobs.job")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
