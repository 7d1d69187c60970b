from typing import Any

import django.db.models.deletion
import leagues.models.clubs
from django.db import migrations, models


def give_each_club_its_own_key(apps: Any, schema_editor: Any) -> None:
    clubs = apps.get_model("leagues", "Club").objects.using(schema_editor.connection.alias)
    for pk in list(clubs.values_list("pk", flat=True)):
        clubs.filter(pk=pk).update(digest_key=leagues.models.clubs.new_digest_key())


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0011_players_from_sign_ups"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="digest_key",
            field=models.CharField(
                default=leagues.models.clubs.new_digest_key, editable=False, max_length=32
            ),
        ),
        migrations.CreateModel(
            name="FormerName",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=32)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="former_names",
                        to="leagues.player",
                    ),
                ),
            ],
        ),
        migrations.RunPython(give_each_club_its_own_key, migrations.RunPython.noop),
    ]
