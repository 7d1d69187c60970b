from typing import Any

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


def move_disputes(apps: Any, schema_editor: Any) -> None:
    """Any match can now be handed in and disputed, not only a fixture."""
    fixtures = apps.get_model("leagues", "Fixture").objects
    scorecards = apps.get_model("leagues", "Scorecard").objects
    for each in fixtures.exclude(handed_in_by=None, disputed_by=None).values(
        "pk", "handed_in_by", "disputed_by", "reason"
    ):
        scorecards.filter(pk=each.pop("pk")).update(**each)


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0008_time_of_withdrawal"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="currency",
            field=models.CharField(
                default="EUR",
                max_length=3,
                validators=[
                    django.core.validators.RegexValidator(
                        "\\A[A-Z]{3}\\Z", "Type three capitals, such as EUR or HUF."
                    )
                ],
                verbose_name="currency",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="coming",
            field=models.BooleanField(default=False, verbose_name="comes to the next round"),
        ),
        migrations.AddField(
            model_name="entry",
            name="guest",
            field=models.BooleanField(default=False, verbose_name="guest"),
        ),
        migrations.AddField(
            model_name="entry",
            name="rebuy_paid",
            field=models.BooleanField(default=False, verbose_name="rebuy paid"),
        ),
        migrations.AddField(
            model_name="event",
            name="capacity",
            field=models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="places"),
        ),
        migrations.AddField(
            model_name="event",
            name="casual",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.AddField(
            model_name="event",
            name="fee",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                max_digits=10,
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="entry fee",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="rebuy_fee",
            field=models.DecimalField(
                blank=True,
                decimal_places=2,
                max_digits=10,
                null=True,
                validators=[django.core.validators.MinValueValidator(0)],
                verbose_name="rebuy fee",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="self_report",
            field=models.CharField(
                choices=[
                    ("off", "Players do not report their own matches"),
                    (
                        "confirm",
                        "A player reports the result, and an opponent or staff confirms it",
                    ),
                    ("at_once", "A player reports the result, and it counts at once"),
                ],
                default="off",
                max_length=10,
                verbose_name="reporting by personal link",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="sign_up",
            field=models.CharField(
                choices=[
                    ("off", "Only staff enter players"),
                    ("approve", "Anyone can sign up, and staff approve them"),
                    ("open", "Anyone can sign up, and is entered at once"),
                ],
                default="off",
                max_length=10,
                verbose_name="sign-up",
            ),
        ),
        migrations.AddField(
            model_name="event",
            name="sign_up_closes",
            field=models.DateTimeField(blank=True, null=True, verbose_name="sign-up closes"),
        ),
        migrations.AddField(
            model_name="logentry",
            name="from_visitor",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="logentry",
            name="player",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="leagues.player",
            ),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="disputed_by",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="handed_in_by",
            field=models.PositiveSmallIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="scorecard",
            name="reason",
            field=models.CharField(blank=True, max_length=200, verbose_name="reason"),
        ),
        migrations.AddField(
            model_name="season",
            name="under_way",
            field=models.BooleanField(
                default=False, verbose_name="include events that are still under way"
            ),
        ),
        migrations.AlterField(
            model_name="season",
            name="basis",
            field=models.CharField(
                choices=[
                    ("rank", "The final rank in each event"),
                    ("points", "Each event’s own points"),
                    ("score", "Each event’s own score"),
                    ("games", "Every match by itself: played, won, win rate and average"),
                ],
                default="rank",
                max_length=10,
                verbose_name="season points come from",
            ),
        ),
        migrations.CreateModel(
            name="PersonalLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("digest", models.CharField(max_length=64, unique=True)),
                ("created_at", models.DateTimeField(auto_now_add=True)),
                ("last_used_on", models.DateField(blank=True, null=True)),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="links",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Prize",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(verbose_name="place")),
                ("category", models.CharField(blank=True, max_length=120, verbose_name="category")),
                ("thing", models.CharField(blank=True, max_length=120, verbose_name="thing")),
                (
                    "amount",
                    models.DecimalField(
                        blank=True,
                        decimal_places=2,
                        max_digits=10,
                        null=True,
                        validators=[django.core.validators.MinValueValidator(0)],
                        verbose_name="amount",
                    ),
                ),
                (
                    "share",
                    models.DecimalField(
                        blank=True, decimal_places=2, max_digits=5, null=True, verbose_name="share"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="prizes",
                        to="leagues.event",
                    ),
                ),
            ],
            options={
                "ordering": ["category", "place", "id"],
            },
        ),
        migrations.CreateModel(
            name="SignUp",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("pending", "Waiting for approval"),
                            ("waiting", "On the waiting list"),
                            ("entered", "Entered"),
                        ],
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(blank=True, max_length=120, verbose_name="name")),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                ("digest", models.CharField(blank=True, db_index=True, max_length=64)),
                ("origin", models.CharField(blank=True, max_length=64)),
                (
                    "entry",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_up",
                        to="leagues.entry",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="leagues.event",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sign_ups",
                        to="leagues.player",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.RunPython(move_disputes, migrations.RunPython.noop),
        migrations.RemoveField(
            model_name="fixture",
            name="disputed_by",
        ),
        migrations.RemoveField(
            model_name="fixture",
            name="handed_in_by",
        ),
        migrations.RemoveField(
            model_name="fixture",
            name="reason",
        ),
    ]
