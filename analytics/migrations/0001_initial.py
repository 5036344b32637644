import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import analytics.models.truth


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("entities", "0001_initial"),
        ("monitoring", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Alert",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("moment", "A new moment"),
                            ("turn", "A turn to negative, for the event or something on its programme"),
                            ("critic", "A critical post by an influential account"),
                            ("watchword", "A post with a watchword"),
                            ("silence", "A source gone silent"),
                            ("spending", "A spending cap nearly reached"),
                            ("test", "A test"),
                        ],
                        max_length=10,
                    ),
                ),
                ("key", models.CharField(help_text="Names the occasion, which raises one alert only.", max_length=200)),
                ("subject", models.CharField(max_length=200)),
                ("figures", models.JSONField(blank=True, default=dict)),
                ("created", models.DateTimeField(default=django.utils.timezone.now)),
                ("handled", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="alerts",
                        to="monitoring.event",
                    ),
                ),
                (
                    "handled_by",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("posts", models.ManyToManyField(blank=True, related_name="+", to="monitoring.post")),
            ],
            options={
                "ordering": ["-id"],
            },
        ),
        migrations.CreateModel(
            name="AlertRules",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("emails", models.JSONField(blank=True, default=list)),
                ("encrypted_webhook", models.TextField(blank=True, editable=False)),
                ("language", models.CharField(blank=True, help_text="Of the messages.", max_length=10)),
                ("muted", models.JSONField(blank=True, default=list, help_text="Kinds that are not raised.")),
                ("watchwords", models.JSONField(blank=True, default=list)),
                ("influential_followers", models.PositiveIntegerField(default=5000)),
                (
                    "watched_up_to",
                    models.BigIntegerField(default=0, help_text="The last post that was searched for watchwords."),
                ),
                ("mood_checked", models.DateTimeField(blank=True, null=True)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="alert_rules", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "alert rules",
            },
        ),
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
            name="Annotation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField(help_text="The text's.")),
                ("source_id", models.CharField(max_length=500, verbose_name="post")),
                (
                    "queue",
                    models.CharField(
                        choices=[
                            ("random", "Random sample"),
                            ("file", "Imported"),
                            ("unsure", "Least sure"),
                            ("entity", "One entity"),
                            ("card", "Corrected while reading"),
                            ("check", "Second round"),
                        ],
                        max_length=6,
                        verbose_name="queue",
                    ),
                ),
                (
                    "round",
                    models.CharField(
                        choices=[
                            ("first", "First label"),
                            ("double", "Second opinion"),
                            ("check", "Check"),
                            ("correction", "Correction"),
                            ("import", "Import"),
                            ("skip", "Skipped"),
                        ],
                        max_length=10,
                        verbose_name="round",
                    ),
                ),
                (
                    "sentiment",
                    models.CharField(
                        blank=True,
                        choices=[("negative", "Negative"), ("neutral", "Neutral"), ("positive", "Positive")],
                        max_length=8,
                        verbose_name="sentiment",
                    ),
                ),
                (
                    "entities",
                    models.JSONField(
                        blank=True, help_text="Catalogue ids. Null is not labelled.", null=True, verbose_name="entities"
                    ),
                ),
                ("toward", models.JSONField(blank=True, default=dict, verbose_name="sentiment toward each")),
                ("topic", models.CharField(blank=True, max_length=200, verbose_name="topic")),
                ("note", models.CharField(blank=True, max_length=500, verbose_name="note")),
                ("created", models.DateTimeField(auto_now_add=True, verbose_name="time")),
                (
                    "annotator",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="annotations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="annotations", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "verbose_name": "label",
                "verbose_name_plural": "labels",
            },
        ),
        migrations.CreateModel(
            name="Checkpoint",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("second", models.BigIntegerField()),
                ("state", models.BinaryField(help_text="Compressed JSON.")),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="checkpoints",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Claim",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField()),
                ("expires", models.DateTimeField()),
                (
                    "annotator",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="claims", to=settings.AUTH_USER_MODEL
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="claims",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Delivery",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("channel", models.CharField(choices=[("email", "E-mail"), ("webhook", "Webhook")], max_length=10)),
                (
                    "state",
                    models.CharField(
                        choices=[("waiting", "waiting"), ("sent", "sent"), ("failed", "not sent")],
                        default="waiting",
                        max_length=10,
                    ),
                ),
                (
                    "time",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="When it is due, or when it was sent."
                    ),
                ),
                ("attempts", models.PositiveSmallIntegerField(default=0)),
                ("fault", models.CharField(blank=True, max_length=20)),
                ("fault_detail", models.CharField(blank=True, max_length=300)),
                (
                    "alert",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="deliveries", to="analytics.alert"
                    ),
                ),
            ],
            options={
                "verbose_name_plural": "deliveries",
                "ordering": ["id"],
            },
        ),
        migrations.CreateModel(
            name="Detection",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("signature", models.TextField(blank=True, help_text="What the stored windows were made with.")),
                (
                    "announced_until",
                    models.DateTimeField(blank=True, help_text="Earlier windows raise no alerts.", null=True),
                ),
                (
                    "due",
                    models.DateTimeField(
                        blank=True, db_index=True, help_text="When the open window closes.", null=True
                    ),
                ),
                ("replay_clock", models.DateTimeField(blank=True, help_text="How far a replay has come.", null=True)),
                (
                    "replay_seen",
                    models.DateTimeField(blank=True, help_text="When the replay last moved its clock.", null=True),
                ),
                ("replay_speed", models.FloatField(default=1)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="detection", to="monitoring.event"
                    ),
                ),
                (
                    "replay_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Evaluation",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("report", models.JSONField()),
                ("basis", models.BigIntegerField(help_text="A digest of the labels and methods that were scored.")),
                ("made", models.DateTimeField(auto_now=True)),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="evaluation", to="monitoring.event"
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
        ),
        migrations.CreateModel(
            name="Improvement",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("stage", models.CharField(max_length=20)),
                (
                    "state",
                    models.CharField(
                        choices=[
                            ("applied", "In use"),
                            ("no-better", "No better, so nothing was changed"),
                            ("too-few", "Too few labels: it takes about a hundred from the random sample"),
                            ("undone", "Undone"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "before",
                    models.JSONField(blank=True, help_text="The score on the labels that were kept aside.", null=True),
                ),
                ("after", models.JSONField(blank=True, null=True)),
                ("settings", models.JSONField(blank=True, default=dict, help_text="Those that it tuned.")),
                ("previous_settings", models.JSONField(blank=True, default=dict)),
                ("previous_adaptation", models.JSONField(blank=True, null=True)),
                (
                    "learnt_from",
                    models.JSONField(blank=True, default=list, help_text="Wordings that can no longer measure."),
                ),
                ("made", models.DateTimeField(auto_now_add=True)),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="improvements", to="monitoring.event"
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Labelling",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("second_round", models.BooleanField(default=True, verbose_name="another person checks each label")),
                (
                    "double_percent",
                    models.PositiveSmallIntegerField(
                        default=0,
                        help_text="Two people label these posts without seeing each other's answer, to measure how well they agree.",
                        validators=[django.core.validators.MaxValueValidator(100)],
                        verbose_name="percent of the random sample to label twice",
                    ),
                ),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="labelling", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "verbose_name": "labelling",
                "verbose_name_plural": "labelling",
            },
        ),
        migrations.CreateModel(
            name="Moment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField(help_text="The window's end.")),
                (
                    "status",
                    models.CharField(choices=[("new", "New"), ("past", "Repeat"), ("spam", "Spam")], max_length=4),
                ),
                ("story", models.CharField(help_text="Shared by a new moment and its repeats.", max_length=30)),
                ("keywords", models.JSONField()),
                ("title", models.TextField(blank=True)),
                (
                    "title_text",
                    models.BigIntegerField(blank=True, db_index=True, help_text="Id of the quoted text.", null=True),
                ),
                ("size", models.PositiveIntegerField(help_text="How many posts it had when the window closed.")),
                ("posts", models.JSONField(help_text="Ids of up to 100 of them, the most typical first.")),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="moments",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="MomentMark",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField()),
                ("keywords", models.JSONField()),
                ("posts", models.JSONField()),
                ("title", models.TextField(blank=True, help_text="As staff saw it. The wall shows no other.")),
                ("title_text", models.BigIntegerField(blank=True, db_index=True, null=True)),
                ("is_announced", models.BooleanField(default=False)),
                ("is_approved", models.BooleanField(default=False)),
                (
                    "label",
                    models.CharField(
                        blank=True,
                        choices=[("new", "New"), ("past", "Repeat"), ("spam", "Spam")],
                        help_text="What staff say it really was.",
                        max_length=4,
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="moment_marks", to="monitoring.event"
                    ),
                ),
                (
                    "moment",
                    models.OneToOneField(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="mark",
                        to="analytics.moment",
                    ),
                ),
            ],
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
                ("title", models.CharField(default="…", max_length=300, verbose_name="title")),
                ("keywords", models.JSONField(blank=True, default=list)),
                ("hidden", models.BooleanField(default=False)),
                (
                    "in_mood",
                    models.BooleanField(default=True, help_text="Whether its posts count toward the event's mood."),
                ),
                ("renamed", models.BooleanField(default=False, help_text="Staff wrote the title.")),
                (
                    "edited",
                    models.BooleanField(
                        default=False, help_text="Staff changed it, so it keeps its texts at every refit."
                    ),
                ),
                (
                    "described_from",
                    models.PositiveIntegerField(
                        default=0,
                        help_text="How many texts the title and keywords were chosen from; 0 when they are due.",
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="topics", to="monitoring.event"
                    ),
                ),
                (
                    "merged_into",
                    models.ForeignKey(
                        blank=True,
                        help_text="Never itself merged.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="parts",
                        to="analytics.topic",
                    ),
                ),
                (
                    "quoted",
                    models.ForeignKey(
                        blank=True,
                        help_text="Whose words the title uses.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to="monitoring.text",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TopicFit",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("memory", models.BinaryField(help_text="The method's arrays, as a .npz file.")),
                ("topic_ids", models.JSONField(default=list, help_text="The topic for each of the method's numbers.")),
                ("finished", models.BooleanField(default=False, help_text="Whether the refit has reached every text.")),
                (
                    "event",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE, related_name="topic_fit", to="monitoring.event"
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
                    "found_in",
                    models.ForeignKey(
                        help_text="Its topic before any merge.",
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finds",
                        to="analytics.topic",
                    ),
                ),
                (
                    "topic",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="members",
                        to="analytics.topic",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TopicReview",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("digest", models.BigIntegerField(help_text="Of the topic's title and keywords.")),
                ("is_informative", models.BooleanField()),
                ("is_pure", models.BooleanField()),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="topic_reviews",
                        to="monitoring.event",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="TrueMoment",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("time", models.DateTimeField(validators=[analytics.models.truth.validate_year], verbose_name="time")),
                ("description", models.CharField(max_length=300, verbose_name="what happened")),
                ("required", models.JSONField()),
                ("optional", models.JSONField(blank=True, default=list)),
                ("support", models.PositiveIntegerField(default=0, help_text="How many posts are about it, if known.")),
                (
                    "event",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="true_moments", to="monitoring.event"
                    ),
                ),
            ],
            options={
                "ordering": ["time"],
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
        ),
        migrations.CreateModel(
            name="Window",
            fields=[
                ("id", models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name="ID")),
                ("start", models.DateTimeField()),
                ("end", models.DateTimeField()),
                ("posts", models.PositiveIntegerField()),
                ("pairs", models.JSONField(blank=True, default=list)),
                ("is_cut_short", models.BooleanField(default=False)),
                (
                    "digest",
                    models.BigIntegerField(
                        help_text="Of the window and its moments, so that a rebuild can leave it alone."
                    ),
                ),
                (
                    "event",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="windows",
                        to="monitoring.event",
                    ),
                ),
            ],
            options={
                "ordering": ["end"],
            },
        ),
        migrations.AddField(
            model_name="moment",
            name="window",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="moments", to="analytics.window"
            ),
        ),
        migrations.AddConstraint(
            model_name="alert",
            constraint=models.UniqueConstraint(fields=("event", "kind", "key"), name="one_alert_per_occasion"),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(fields=["event", "digest"], name="annotations_by_text"),
        ),
        migrations.AddIndex(
            model_name="annotation",
            index=models.Index(fields=["event", "round"], name="annotations_by_round"),
        ),
        migrations.AddConstraint(
            model_name="checkpoint",
            constraint=models.UniqueConstraint(fields=("event", "second"), name="one_checkpoint_per_second"),
        ),
        migrations.AddConstraint(
            model_name="claim",
            constraint=models.UniqueConstraint(fields=("event", "annotator"), name="one_claim_per_annotator"),
        ),
        migrations.AddIndex(
            model_name="delivery",
            index=models.Index(condition=models.Q(("state", "waiting")), fields=["time"], name="waiting_deliveries"),
        ),
        migrations.AddConstraint(
            model_name="factblock",
            constraint=models.UniqueConstraint(fields=("event", "subject", "number"), name="one_row_per_block"),
        ),
        migrations.AddIndex(
            model_name="momentmark",
            index=models.Index(
                condition=models.Q(("moment", None)), fields=["event", "time"], name="marks_without_a_moment"
            ),
        ),
        migrations.AddIndex(
            model_name="topicmember",
            index=models.Index(fields=["topic", "-score"], name="typical_texts_first"),
        ),
        migrations.AddConstraint(
            model_name="topicreview",
            constraint=models.UniqueConstraint(fields=("event", "digest"), name="one_review_per_topic"),
        ),
        migrations.AddConstraint(
            model_name="verdict",
            constraint=models.UniqueConstraint(fields=("event", "digest"), name="one_verdict_per_text"),
        ),
        migrations.AddIndex(
            model_name="window",
            index=models.Index(fields=["event", "end"], name="windows_by_end"),
        ),
        migrations.AddIndex(
            model_name="moment",
            index=models.Index(fields=["event", "status", "time"], name="moments_by_time"),
        ),
        migrations.AddIndex(
            model_name="moment",
            index=models.Index(fields=["event", "story"], name="moments_by_story"),
        ),
    ]
