import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("monitoring", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Entity",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("key", models.CharField(max_length=200, verbose_name="catalogue id")),
                ("kind", models.CharField(default="film", max_length=40)),
                ("title", models.CharField(help_text="The one that pages show.", max_length=500)),
                ("titles", models.JSONField(default=dict)),
                ("aliases", models.JSONField(blank=True, default=list)),
                ("directors", models.JSONField(blank=True, default=dict)),
                ("cast", models.JSONField(blank=True, default=dict)),
                ("descriptions", models.JSONField(blank=True, default=dict)),
                ("properties", models.JSONField(blank=True, default=dict)),
                ("added_aliases", models.JSONField(blank=True, default=list)),
                ("blocked", models.JSONField(blank=True, default=list)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="entities",
                        to="monitoring.event",
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "entities",
                "ordering": ["title"],
            },
        ),
        migrations.CreateModel(
            name="AliasSuggestion",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("phrase", models.CharField(max_length=100)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alias_suggestions",
                        to="entities.entity",
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Mention",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "spans",
                    models.JSONField(blank=True, default=list, help_text="Character ranges, as [start, end] pairs."),
                ),
                ("score", models.FloatField()),
                ("reason", models.CharField(max_length=200)),
                (
                    "entity",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="mentions", to="entities.entity"
                    ),
                ),
                (
                    "text",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="mentions",
                        to="monitoring.text",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("average", models.FloatField(blank=True, null=True)),
                ("count", models.PositiveIntegerField(blank=True, null=True)),
                ("favourites", models.PositiveIntegerField(blank=True, null=True)),
                (
                    "entity",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="rating", to="entities.entity"
                    ),
                ),
            ],
        ),
        migrations.AddConstraint(
            model_name="entity",
            constraint=models.UniqueConstraint(fields=("event", "key"), name="one_entity_per_catalogue_id"),
        ),
        migrations.AddConstraint(
            model_name="mention",
            constraint=models.UniqueConstraint(fields=("text", "entity"), name="one_mention_per_text_and_entity"),
        ),
    ]
