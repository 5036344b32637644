import decimal

import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import monitoring.models.events
import monitoring.models.imports


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("slug", models.SlugField(max_length=60, unique=True, verbose_name="short name")),
                ("name", models.CharField(max_length=200, verbose_name="name")),
                (
                    "timezone",
                    models.CharField(
                        default="UTC",
                        max_length=64,
                        validators=[monitoring.models.events.validate_timezone],
                        verbose_name="time zone",
                    ),
                ),
                (
                    "languages",
                    models.JSONField(
                        blank=True,
                        default=list,
                        validators=[monitoring.models.events.validate_languages],
                        verbose_name="languages",
                    ),
                ),
                ("keywords", models.JSONField(blank=True, default=list, verbose_name="seed keywords")),
                ("methods", models.JSONField(blank=True, default=dict, help_text='Such as {"linking": "cosine"}.')),
                (
                    "retention_days",
                    models.PositiveSmallIntegerField(
                        blank=True,
                        help_text="Older posts are deleted for good, with their part in every figure. Empty keeps them.",
                        null=True,
                        validators=[django.core.validators.MinValueValidator(1)],
                        verbose_name="days to keep posts",
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0,
                        editable=False,
                        help_text="Rises when stored results go stale, so that work in flight is redone.",
                    ),
                ),
                ("is_being_deleted", models.BooleanField(default=False, editable=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
            ],
            options={
                "ordering": ["-created"],
            },
        ),
        migrations.CreateModel(
            name="Change",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "subject",
                    models.CharField(
                        choices=[("posts", "Posts"), ("texts", "Texts"), ("period", "Period")], max_length=6
                    ),
                ),
                ("first", models.BigIntegerField()),
                ("last", models.BigIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="changes", to="monitoring.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Author",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("network", models.CharField(blank=True, max_length=20)),
                (
                    "key",
                    models.CharField(help_text="The account's id, or else its handle in lower case.", max_length=300),
                ),
                ("handle", models.CharField(max_length=300)),
                ("folded_handle", models.CharField(editable=False, max_length=300)),
                ("name", models.CharField(blank=True, max_length=300)),
                ("followers", models.BigIntegerField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="authors",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="AccountMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("folded_handle", models.CharField(max_length=300)),
                (
                    "kind",
                    models.CharField(
                        choices=[("own", "Our own"), ("team", "A film's team"), ("spam", "Spam")], max_length=4
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="account_marks", to="monitoring.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Gap",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "network",
                    models.CharField(
                        choices=[("bluesky", "Bluesky"), ("mastodon", "Mastodon"), ("x", "X"), ("feed", "News feed")],
                        max_length=20,
                    ),
                ),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="gaps", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "ordering": ["start"],
            },
        ),
        migrations.CreateModel(
            name="Import",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[("posts", "Posts"), ("catalogue", "Catalogue"), ("ratings", "Ratings")],
                        default="posts",
                        max_length=10,
                    ),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("draft", "Waiting for you"),
                            ("running", "Importing"),
                            ("done", "Imported"),
                            ("stopped", "Stopped"),
                            ("undoing", "Undoing"),
                            ("undone", "Undone"),
                        ],
                        db_index=True,
                        default="draft",
                        max_length=10,
                    ),
                ),
                ("name", models.CharField(max_length=255)),
                ("size", models.BigIntegerField(default=0)),
                (
                    "file",
                    models.FileField(
                        blank=True,
                        help_text="Kept only until the import ends.",
                        upload_to=monitoring.models.imports._stored_name,
                    ),
                ),
                (
                    "checksum",
                    models.CharField(
                        blank=True, help_text="Of the file, to know it when it comes again.", max_length=64
                    ),
                ),
                ("format", models.CharField(blank=True, max_length=40)),
                ("options", models.JSONField(blank=True, default=dict)),
                (
                    "header_digest",
                    models.BigIntegerField(blank=True, help_text="A like table gets the same columns.", null=True),
                ),
                (
                    "position",
                    models.BigIntegerField(
                        default=0, help_text="Items dealt with. An interrupted import goes on from here."
                    ),
                ),
                ("new", models.BigIntegerField(default=0)),
                ("known", models.BigIntegerField(default=0)),
                ("skipped", models.BigIntegerField(default=0)),
                (
                    "skips",
                    models.JSONField(
                        blank=True, default=list, help_text="The first of the skipped rows, with reasons."
                    ),
                ),
                ("remarks", models.JSONField(blank=True, default=dict, help_text="How often each applies.")),
                ("error", models.TextField(blank=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="imports", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="Job",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("kind", models.CharField(max_length=20)),
                (
                    "subject",
                    models.BigIntegerField(default=0, help_text="Id of what the job works on, such as an import."),
                ),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("queued", "Waiting"),
                            ("running", "Running"),
                            ("done", "Done"),
                            ("failed", "Failed"),
                            ("cancelled", "Cancelled"),
                        ],
                        db_index=True,
                        default="queued",
                        max_length=10,
                    ),
                ),
                ("step", models.CharField(blank=True, max_length=100)),
                ("done", models.BigIntegerField(default=0)),
                ("total", models.BigIntegerField(default=0)),
                ("error", models.TextField(blank=True)),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("cancel_requested", models.BooleanField(default=False)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "sent",
                    models.DateTimeField(blank=True, help_text="When it was last handed to the broker.", null=True),
                ),
                ("finished", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="jobs", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="KeywordPair",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("first", models.TextField()),
                ("second", models.TextField()),
                ("expires", models.DateTimeField(help_text="In case no further window closes.")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="keyword_pairs", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Membership",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "role",
                    models.PositiveSmallIntegerField(
                        choices=[(1, "Viewer"), (2, "Annotator"), (3, "Organiser")], default=1, verbose_name="role"
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="memberships", to="monitoring.event"
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="memberships",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Post",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("network", models.CharField(blank=True, max_length=20)),
                ("source_id", models.CharField(max_length=500)),
                ("time", models.DateTimeField()),
                ("is_repost", models.BooleanField(default=False)),
                ("repost_of", models.CharField(blank=True, max_length=500)),
                ("quote_of", models.CharField(blank=True, max_length=500)),
                ("reply_to", models.CharField(blank=True, max_length=500)),
                ("url", models.TextField(blank=True)),
                ("links", models.JSONField(blank=True, null=True)),
                ("media", models.JSONField(blank=True, null=True)),
                ("likes", models.BigIntegerField(default=0)),
                ("reposts", models.BigIntegerField(default=0)),
                ("keyword", models.CharField(blank=True, max_length=200)),
                (
                    "author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="monitoring.author",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="posts",
                        to="monitoring.event",
                    ),
                ),
                (
                    "original_author",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="reposts_received",
                        to="monitoring.author",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Like",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "digest",
                    models.BigIntegerField(
                        help_text="Of the event and the like's id. Who liked is not kept.", unique=True
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="monitoring.post"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="ImportedPost",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "upload",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="brought", to="monitoring.import"
                    ),
                ),
                (
                    "post",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="imported",
                        to="monitoring.post",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Source",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "network",
                    models.CharField(
                        choices=[("bluesky", "Bluesky"), ("mastodon", "Mastodon"), ("x", "X"), ("feed", "News feed")],
                        max_length=20,
                    ),
                ),
                ("keywords", models.JSONField(blank=True, default=list)),
                (
                    "follows_moments",
                    models.BooleanField(default=True, help_text="Whether the dynamic keywords are collected too."),
                ),
                (
                    "address",
                    models.CharField(
                        blank=True, help_text="Of the feed or the server, if one was typed.", max_length=1000
                    ),
                ),
                ("login", models.CharField(blank=True, help_text="The Bluesky account that searches.", max_length=300)),
                ("encrypted_token", models.TextField(blank=True, editable=False)),
                (
                    "since",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="The time of the earliest posts wanted."
                    ),
                ),
                ("search_since", models.DateTimeField(blank=True, null=True)),
                ("created", models.DateTimeField(auto_now_add=True)),
                (
                    "state",
                    models.CharField(
                        choices=[("running", "Running"), ("paused", "Paused"), ("stopped", "Stopped")],
                        default="running",
                        max_length=10,
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(
                        default=0, help_text="Rises with each change, which ends the collector."
                    ),
                ),
                (
                    "started",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it was last started or resumed."
                    ),
                ),
                ("cursor", models.JSONField(blank=True, default=dict)),
                ("is_catching_up", models.BooleanField(default=False, help_text="Far behind Bluesky's stream.")),
                (
                    "next_recheck",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Of stored posts and their authors."
                    ),
                ),
                ("recheck_cursor", models.JSONField(blank=True, default=dict)),
                ("heard", models.DateTimeField(blank=True, help_text="The last contact with the network.", null=True)),
                ("last_post", models.DateTimeField(blank=True, null=True)),
                ("collected", models.PositiveBigIntegerField(default=0)),
                (
                    "recent",
                    models.FloatField(
                        default=0, help_text="A count of posts that fades with their age, as at the last one."
                    ),
                ),
                ("fault", models.CharField(blank=True, help_text="The last one, kept after recovery.", max_length=20)),
                ("fault_detail", models.CharField(blank=True, max_length=300)),
                ("fault_time", models.DateTimeField(blank=True, null=True)),
                ("failures", models.PositiveIntegerField(default=0, help_text="In a row.")),
                ("retry_at", models.DateTimeField(blank=True, null=True)),
                (
                    "total_cap",
                    models.DecimalField(blank=True, decimal_places=2, help_text="US dollars.", max_digits=9, null=True),
                ),
                ("daily_cap", models.DecimalField(blank=True, decimal_places=2, max_digits=9, null=True)),
                ("spent", models.DecimalField(decimal_places=3, default=decimal.Decimal, max_digits=10)),
                ("spent_on_day", models.DecimalField(decimal_places=3, default=decimal.Decimal, max_digits=10)),
                ("spending_day", models.DateField(blank=True, help_text="In UTC, as X bills.", null=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="sources", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Sighting",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("local_id", models.CharField(max_length=100)),
                (
                    "post",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="monitoring.post"
                    ),
                ),
                (
                    "source",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="sightings",
                        to="monitoring.source",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Text",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField(help_text="Of the content and what it is about.")),
                ("content", models.TextField()),
                (
                    "about",
                    models.CharField(blank=True, help_text="Catalogue id given with the upload.", max_length=200),
                ),
                ("language", models.CharField(blank=True, max_length=3)),
                ("words", models.TextField(blank=True, help_text="Folded, for the search index.")),
                ("stale", models.PositiveSmallIntegerField(default=15)),
                (
                    "fault",
                    models.CharField(blank=True, help_text="Why the analysis set this text aside.", max_length=300),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="texts", to="monitoring.event"
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="post",
            name="text",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="posts", to="monitoring.text"
            ),
        ),
        migrations.CreateModel(
            name="Tombstone",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField()),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="tombstones",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="author",
            index=models.Index(fields=["event", "folded_handle"], name="authors_by_handle"),
        ),
        migrations.AddConstraint(
            model_name="author",
            constraint=models.UniqueConstraint(fields=("event", "network", "key"), name="one_row_per_author"),
        ),
        migrations.AddConstraint(
            model_name="accountmark",
            constraint=models.UniqueConstraint(fields=("event", "folded_handle"), name="one_mark_per_account"),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("state", "queued")),
                fields=("event", "kind", "subject"),
                name="one_waiting_job_per_subject",
            ),
        ),
        migrations.AddConstraint(
            model_name="membership",
            constraint=models.UniqueConstraint(fields=("event", "user"), name="one_role_per_event"),
        ),
        migrations.AddConstraint(
            model_name="importedpost",
            constraint=models.UniqueConstraint(fields=("post", "upload"), name="one_row_per_imported_post"),
        ),
        migrations.AddConstraint(
            model_name="sighting",
            constraint=models.UniqueConstraint(fields=("source", "local_id"), name="one_row_per_sighting"),
        ),
        migrations.AddIndex(
            model_name="text",
            index=models.Index(condition=models.Q(("stale__gt", 0)), fields=["event", "id"], name="stale_texts"),
        ),
        migrations.AddIndex(
            model_name="text",
            index=models.Index(condition=models.Q(("fault__gt", "")), fields=["event", "id"], name="texts_set_aside"),
        ),
        migrations.AddConstraint(
            model_name="text",
            constraint=models.UniqueConstraint(fields=("event", "digest"), name="one_row_per_text"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(fields=["event", "time"], name="posts_by_time"),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("repost_of", ""), _negated=True),
                fields=["event", "repost_of"],
                name="reposts_by_original",
            ),
        ),
        migrations.AddIndex(
            model_name="post",
            index=models.Index(
                condition=models.Q(("network", "mastodon")), fields=["event", "url"], name="posts_by_address"
            ),
        ),
        migrations.AddConstraint(
            model_name="post",
            constraint=models.UniqueConstraint(fields=("event", "source_id", "network"), name="one_row_per_post"),
        ),
        migrations.AddConstraint(
            model_name="tombstone",
            constraint=models.UniqueConstraint(fields=("event", "digest"), name="one_row_per_tombstone"),
        ),
    ]
