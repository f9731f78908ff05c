import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("teams", "0002_casework"),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200)),
                ("request_sha256", models.CharField(max_length=64)),
                ("at", models.DateTimeField(auto_now_add=True, db_index=True)),
                ("made", models.JSONField(null=True)),
                ("token", models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, to="teams.token")),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("token", "key"), name="one_attempt")],
            },
        ),
    ]
