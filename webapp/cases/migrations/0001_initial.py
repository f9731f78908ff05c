import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
        ("jobs", "0001_initial"),
        ("lab", "0001_initial"),
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Case",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("reference", models.CharField(max_length=40)),
                ("title", models.CharField(max_length=200)),
                ("notes", models.TextField(blank=True)),
                ("candidates", models.ManyToManyField(to="corpus.author")),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("questioned", models.ManyToManyField(to="corpus.document")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
        ),
        migrations.CreateModel(
            name="Comparison",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("title", models.CharField(max_length=200)),
                ("genre", models.CharField(max_length=10)),
                ("candidate_count", models.IntegerField()),
                ("engine", models.CharField(blank=True, max_length=20)),
                ("none_of_these", models.FloatField(null=True)),
                ("prior", models.FloatField(null=True)),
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
                ("questioned", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="corpus.version")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Answer",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=200)),
                ("genres", models.JSONField()),
                ("aliases", models.JSONField()),
                ("result", models.JSONField(null=True)),
                ("rank", models.IntegerField(default=1)),
                ("probability", models.FloatField(null=True)),
                (
                    "finding",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("same", "Supports the same author"),
                            ("different", "Supports a different author"),
                            ("inconclusive", "Inconclusive"),
                            ("declined", "Declined"),
                        ],
                        max_length=12,
                    ),
                ),
                ("log10_lr", models.FloatField(null=True)),
                ("author", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="corpus.author")),
                ("known", models.ManyToManyField(to="corpus.version")),
                ("comparison", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="cases.comparison")),
            ],
        ),
        migrations.AddConstraint(
            model_name="case",
            constraint=models.UniqueConstraint(fields=("team", "reference"), name="one_case_reference"),
        ),
    ]
