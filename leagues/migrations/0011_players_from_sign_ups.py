from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0010_quick_play_in_seasons"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="unconfirmed",
            field=models.BooleanField(default=False, editable=False),
        ),
    ]
