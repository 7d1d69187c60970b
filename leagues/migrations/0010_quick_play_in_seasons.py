from typing import Any

from django.db import migrations, models


def keep_championships_apart(apps: Any, schema_editor: Any) -> None:
    """Whoever set a season up before quick play did not mean two friends' game to count in it."""
    apps.get_model("leagues", "Season").objects.exclude(slug="all-time").update(quick_play=False)


class Migration(migrations.Migration):
    dependencies = [("leagues", "0009_the_club_year")]

    operations = [
        migrations.AddField(
            model_name="season",
            name="quick_play",
            field=models.BooleanField(default=True, verbose_name="include quick play"),
        ),
        migrations.RunPython(keep_championships_apart, migrations.RunPython.noop),
    ]
