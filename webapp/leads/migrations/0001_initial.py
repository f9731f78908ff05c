import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("cases", "0003_casework"),
        ("corpus", "0003_casework"),
        ("jobs", "0001_initial"),
        ("lab", "0002_casework"),
        ("teams", "0002_casework"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Linking",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("engine", models.CharField(blank=True, max_length=20)),
                ("result", models.JSONField(null=True)),
                ("items", models.JSONField()),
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
                ("job", models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="jobs.job")),
                ("model", models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="lab.model")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
                ("versions", models.ManyToManyField(to="corpus.version")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Timeline",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("engine", models.CharField(blank=True, max_length=20)),
                ("result", models.JSONField(null=True)),
                (
                    "genre",
                    models.CharField(
                        choices=[
                            ("e-mail", "E-mail"),
                            ("chat", "Chat"),
                            ("post", "Post"),
                            ("essay", "Essay"),
                            ("prose", "Prose"),
                            ("verse", "Verse"),
                            ("code", "Code"),
                            ("other", "Other"),
                        ],
                        max_length=10,
                    ),
                ),
                ("aliases", models.JSONField()),
                ("author", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="corpus.author")),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("job", models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="jobs.job")),
                ("model", models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="lab.model")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
                ("versions", models.ManyToManyField(to="corpus.version")),
            ],
            options={
                "abstract": False,
            },
        ),
    ]
