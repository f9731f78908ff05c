import json
from typing import Any

from django.db import migrations, models

from webapp.audit import chain


def seal_all(apps: Any, schema_editor: Any) -> None:
    Entry, Head = apps.get_model("audit", "Entry"), apps.get_model("audit", "Head")
    heads: dict[Any, Any] = {}
    done = 0
    while entries := list(Entry.objects.filter(pk__gt=done).select_related("actor").order_by("pk")[:2000]):
        for entry in entries:
            entry.actor_name = f"{entry.actor.name} <{entry.actor.email}>" if entry.actor else ""
            entry.details = json.dumps(json.loads(entry.details), ensure_ascii=False)
            chain.seal(entry, heads.setdefault(entry.team_id, Head(chain=entry.team_id or "")))
            entry.save()
        done = entries[-1].pk
    Head.objects.bulk_create(heads.values())


def _text(name: str, length: int, **more: Any) -> migrations.AddField:
    return migrations.AddField("entry", name, models.CharField(max_length=length, default="", **more), False)


class Migration(migrations.Migration):
    dependencies = [("audit", "0001_initial")]

    operations = [
        migrations.CreateModel(
            "Head",
            [
                ("chain", models.CharField(max_length=36, primary_key=True, serialize=False)),
                ("number", models.BigIntegerField(default=0)),
                ("sha256", models.CharField(blank=True, max_length=64)),
            ],
        ),
        migrations.AlterField("entry", "at", models.DateTimeField()),
        migrations.AlterField("entry", "action", models.CharField(max_length=50, db_index=True)),
        migrations.AlterField("entry", "subject_id", models.CharField(max_length=36, db_index=True)),
        migrations.AlterField("entry", "details", models.TextField()),
        migrations.AddField("entry", "number", models.BigIntegerField(default=0), False),
        migrations.AddField("entry", "actor_name", models.TextField(blank=True)),
        _text("salt", 32),
        _text("content_sha256", 64),
        _text("sha256", 64, db_index=True),
        migrations.RunPython(seal_all, migrations.RunPython.noop),
        migrations.AddConstraint("entry", models.UniqueConstraint(fields=("team", "number"), name="one_entry_number")),
    ]
