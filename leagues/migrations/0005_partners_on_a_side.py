from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0004_past_target_and_penalty_time"),
    ]

    operations = [
        migrations.AlterModelOptions(
            name="seat",
            options={"ordering": ["side", "position"]},
        ),
        migrations.RemoveConstraint(
            model_name="seat",
            name="one_seat_per_side",
        ),
        migrations.AddField(
            model_name="seat",
            name="position",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(
                fields=("scorecard", "side", "position"), name="one_seat_per_position"
            ),
        ),
    ]
