import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("entities", "0001_initial"),
        ("monitoring", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Analysis",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("signatures", models.JSONField(default=dict, help_text="Each stage's method and parameters.")),
                (
                    "fitted_texts",
                    models.PositiveIntegerField(default=0, help_text="How many texts there were at the last refit."),
                ),
                ("fitted_up_to", models.BigIntegerField(default=0, help_text="The highest text id at the last refit.")),
                ("refit_requested", models.BooleanField(default=False)),
                (
                    "adaptation",
                    models.JSONField(
                        blank=True, default=dict, help_text="What each stage learnt from the event's labels."
                    ),
                ),
                ("updated", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="analysis", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "analyses",
            },
        ),
        migrations.CreateModel(
            name="Sentiment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "label",
                    models.CharField(
                        choices=[("negative", "Negative"), ("neutral", "Neutral"), ("positive", "Positive")],
                        max_length=8,
                    ),
                ),
                ("confidence", models.FloatField(help_text="The label's probability.")),
                (
                    "entity",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sentiments",
                        to="entities.entity",
                    ),
                ),
                (
                    "text",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sentiments", to="monitoring.text"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Topic",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("title", models.CharField(max_length=300)),
                ("keywords", models.JSONField(default=list)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "in_mood",
                    models.BooleanField(default=True, help_text="Whether its posts count toward the event's mood."),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="topics", to="monitoring.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TopicMember",
            fields=[
                (
                    "text",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="topic_member",
                        serialize=False,
                        to="monitoring.text",
                    ),
                ),
                ("score", models.FloatField(help_text="How typical the text is of the topic.")),
                (
                    "topic",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="members", to="analytics.topic"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="FactBlock",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "subject",
                    models.CharField(
                        choices=[("posts", "Posts"), ("texts", "Texts"), ("period", "Period")], max_length=6
                    ),
                ),
                ("number", models.BigIntegerField()),
                ("rows", models.PositiveIntegerField()),
                ("checksum", models.BigIntegerField()),
                ("data", models.BinaryField()),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fact_blocks",
                        to="monitoring.event",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("event", "subject", "number"), name="one_row_per_block")
                ],
            },
        ),
        migrations.CreateModel(
            name="Verdict",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField()),
                (
                    "sentiment",
                    models.CharField(
                        blank=True,
                        choices=[("negative", "Negative"), ("neutral", "Neutral"), ("positive", "Positive")],
                        max_length=8,
                    ),
                ),
                (
                    "entities",
                    models.JSONField(
                        blank=True, help_text="Catalogue ids. Null leaves the links to the machine.", null=True
                    ),
                ),
                ("toward", models.JSONField(blank=True, default=dict, help_text="A label per catalogue id.")),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="verdicts",
                        to="monitoring.event",
                    ),
                ),
            ],
            options={
                "constraints": [models.UniqueConstraint(fields=("event", "digest"), name="one_verdict_per_text")],
            },
        ),
    ]
