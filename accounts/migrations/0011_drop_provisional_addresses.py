from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_fill_in_addresses")]

    operations = [
        migrations.DeleteModel("AddressChange"),
        migrations.RemoveIndex("user", "user_email"),
        migrations.RemoveField("user", "password_settles_at"),
        migrations.RemoveField("device", "gave_password_at"),
        migrations.RemoveField("revocation", "created_at"),
    ]
