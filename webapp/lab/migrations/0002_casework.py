from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("lab", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="model",
            name="erased",
            field=models.BooleanField(default=False),
        ),
    ]
