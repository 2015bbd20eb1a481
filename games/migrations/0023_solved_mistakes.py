from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0022_fill_in_seats")]

    operations = [
        migrations.AddField(
            model_name="mistake",
            name="solved",
            field=models.BooleanField(default=False, help_text="As a puzzle, by its owner."),
        ),
    ]
