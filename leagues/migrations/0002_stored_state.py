from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("leagues", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="career",
            name="settled",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="checkpoint",
            field=models.BinaryField(default=b""),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="settled",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="settled_digest",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="ratinglist",
            name="version",
            field=models.PositiveBigIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="basis",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="finishes",
            field=models.TextField(blank=True),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="outcomes",
            field=models.TextField(blank=True),
        ),
    ]
