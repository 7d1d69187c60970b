from collections import defaultdict
from typing import Any

import django.utils.timezone
from django.db import migrations, models


def date_penalties(apps: Any, schema_editor: Any) -> None:
    """The log knows when each was given. Of equal ones, the latest are taken to be standing."""
    alias = schema_editor.connection.alias
    log = apps.get_model("leagues", "LogEntry").objects.using(alias).filter(action="penalty_given")
    times = defaultdict(list)
    for at, summary, amounts in log.order_by("pk").values_list("at", "summary", "after"):
        times[summary["params"]["entry"]["key"], amounts["points"], amounts["score"]].append(at)
    for penalty in apps.get_model("leagues", "Penalty").objects.using(alias).order_by("-pk"):
        if own := times[penalty.entry_id, float(penalty.points), penalty.score]:
            penalty.given_at = own.pop()
            penalty.save(update_fields=["given_at"])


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
        migrations.RunPython(date_penalties, migrations.RunPython.noop),
    ]
