import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0003_rebuys_and_start_numbers"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="counts_past_target",
            field=models.BooleanField(default=True, editable=False),
        ),
        migrations.AddField(
            model_name="penalty",
            name="given_at",
            field=models.DateTimeField(default=django.utils.timezone.now, editable=False),
        ),
    ]
