from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0002_stored_state"),
    ]

    operations = [
        migrations.AddField(
            model_name="entry",
            name="rebuy_round",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
        migrations.AddField(
            model_name="entry",
            name="start_number",
            field=models.PositiveIntegerField(blank=True, null=True),
        ),
    ]
