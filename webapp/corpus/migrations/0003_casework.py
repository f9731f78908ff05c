from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("corpus", "0002_extractions"),
    ]

    operations = [
        migrations.AddField(
            model_name="author",
            name="archived",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="author",
            name="erased",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="document",
            name="received",
            field=models.DateField(null=True),
        ),
        migrations.AddField(
            model_name="document",
            name="source",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="document",
            name="supplied_by",
            field=models.CharField(blank=True, max_length=200),
        ),
        migrations.AddField(
            model_name="exhibit",
            name="erased",
            field=models.BooleanField(default=False),
        ),
    ]
