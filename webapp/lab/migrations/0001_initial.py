import uuid

import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("corpus", "0001_initial"),
        ("jobs", "0001_initial"),
        ("teams", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Model",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(max_length=200)),
                ("kind", models.CharField(max_length=30)),
                ("settings", models.JSONField()),
                ("seed", models.IntegerField()),
                ("genre", models.CharField(max_length=10)),
                ("authors", models.JSONField(null=True)),
                ("sha256", models.CharField(blank=True, max_length=64)),
                ("validation", models.JSONField(null=True)),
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
                (
                    "population",
                    models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="corpus.population"),
                ),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("vectors", models.JSONField(null=True)),
                (
                    "cross_validation",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("monte-carlo", "Monte Carlo: five random halves"),
                            ("5-fold", "5-fold: each fifth in turn"),
                        ],
                        max_length=20,
                    ),
                ),
                ("evaluation", models.JSONField(null=True)),
                ("number", models.IntegerField(default=0)),
                ("changes", models.JSONField(null=True)),
                ("outcome", models.JSONField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("model", models.OneToOneField(on_delete=django.db.models.deletion.PROTECT, to="lab.model")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.CreateModel(
            name="Search",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("name", models.CharField(max_length=200)),
                ("kind", models.CharField(max_length=30)),
                ("settings", models.JSONField()),
                ("space", models.JSONField()),
                (
                    "strategy",
                    models.CharField(
                        choices=[
                            ("grid", "Grid: every combination"),
                            ("random", "Random"),
                            ("adaptive", "Adaptive: follows the best runs, and prunes poor ones early"),
                        ],
                        max_length=10,
                    ),
                ),
                ("size", models.IntegerField()),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "kept",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.PROTECT, related_name="+", to="lab.run"
                    ),
                ),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
            ],
            options={
                "abstract": False,
            },
        ),
        migrations.AddField(
            model_name="run",
            name="search",
            field=models.ForeignKey(null=True, on_delete=django.db.models.deletion.PROTECT, to="lab.search"),
        ),
        migrations.CreateModel(
            name="Split",
            fields=[
                ("id", models.UUIDField(default=uuid.uuid4, primary_key=True, serialize=False)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("authors", models.JSONField()),
                ("genre", models.CharField(max_length=10)),
                ("words", models.IntegerField()),
                ("hold_out_authors", models.BooleanField()),
                ("seed", models.IntegerField()),
                ("sha256", models.CharField(max_length=64)),
                ("yardstick", models.JSONField(null=True)),
                (
                    "created_by",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("documents", models.ManyToManyField(to="corpus.version")),
                ("team", models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="teams.team")),
                (
                    "yardstick_job",
                    models.OneToOneField(null=True, on_delete=django.db.models.deletion.PROTECT, to="jobs.job"),
                ),
            ],
        ),
        migrations.AddField(
            model_name="search",
            name="split",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="lab.split"),
        ),
        migrations.AddField(
            model_name="run",
            name="split",
            field=models.ForeignKey(on_delete=django.db.models.deletion.PROTECT, to="lab.split"),
        ),
        migrations.AddConstraint(
            model_name="split",
            constraint=models.UniqueConstraint(fields=("team", "sha256"), name="one_split"),
        ),
    ]
