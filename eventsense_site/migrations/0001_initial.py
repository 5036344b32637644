import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models

import eventsense_site.models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("monitoring", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Attempt",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("account", models.BigIntegerField(db_index=True, help_text="A digest of the name that was typed.")),
                ("address", models.BigIntegerField(db_index=True, help_text="A digest of the client's address.")),
                ("time", models.DateTimeField(auto_now_add=True)),
            ],
        ),
        migrations.CreateModel(
            name="ApiToken",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("name", models.CharField(max_length=100, verbose_name="what is it for?")),
                ("hashed", models.CharField(editable=False, max_length=64, unique=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="api_tokens",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Invitation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Viewer"), (2, "Annotator"), (3, "Organiser")], default=1, verbose_name="role"
                    ),
                ),
                ("note", models.CharField(blank=True, max_length=100, verbose_name="who is it for?")),
                (
                    "token",
                    models.CharField(
                        default=eventsense_site.models.new_token, editable=False, max_length=40, unique=True
                    ),
                ),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="invitations", to="monitoring.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="SummaryLink",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "token",
                    models.CharField(
                        default=eventsense_site.models.new_token, editable=False, max_length=40, unique=True
                    ),
                ),
                (
                    "hides_rankings",
                    models.BooleanField(default=True, verbose_name="hide the rankings, as while an audience vote runs"),
                ),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="summary_link", to="monitoring.event"
                    ),
                ),
            ],
        ),
    ]
