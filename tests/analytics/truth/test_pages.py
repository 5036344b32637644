from datetime import UTC, datetime

import pytest
from django.contrib import admin
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from analytics.evaluation import scores
from analytics.models import Annotation, Labelling, Queue, TopicMember
from analytics.truth.labels import Labels
from analytics.truth.recording import record
from monitoring.models import Event, Role

HTMX = {"HX-Request": "true"}
ANNOTATORS_PAGES = [
    ("admin:labelling",),
    ("admin:label-posts", "random"),
    ("admin:label-posts", "unsure"),
    ("admin:label-posts", "check"),
    ("admin:review", "topics"),
    ("admin:review", "live"),
    ("admin:true-moments",),
    ("admin:moments-download",),
    ("evaluation",),
]


def url(name, *args):
    return reverse(name, args=["fest", *args])


@pytest.fixture
def annotator(client_of):
    return client_of(Role.ANNOTATOR)


@pytest.fixture
def post(add_posts, add_film, analyse):
    add_film("The Salt Road")
    [post] = add_posts("I love The Salt Road, wonderful <b>")
    analyse()
    return post


def test_only_the_events_annotators_get_in(event, post, annotator, client_of):
    viewer, outsider = client_of(Role.VIEWER), client_of(of=Event.objects.create(slug="other", name="Other"))

    for page in [*ANNOTATORS_PAGES, ("post-correct", post.pk)]:
        assert annotator.get(url(*page)).status_code == 200, page
        assert viewer.get(url(*page), follow=True).status_code == 403, page
        assert outsider.get(url(*page)).status_code == 404, page
    for page in [
        ("admin:labelling-settings",),
        ("admin:labels-upload",),
        ("admin:labels-download", "csv"),
        ("improve",),
    ]:
        assert annotator.post(url(*page)).status_code == 403, page


def test_the_admin_shows_an_annotator_nothing_but_their_own_labels(event, post, annotator, boris, add_posts):
    other = Event.objects.create(slug="other", name="Secret summit")
    record(other, annotator.user, Queue.RANDOM, add_posts("Hush", to=other)[0], Labels("neutral"))
    his = record(event, boris, Queue.RANDOM, post, Labels("neutral"))
    hers = record(event, annotator.user, Queue.RANDOM, post, Labels("positive"))

    def status(model):
        return annotator.get(reverse(f"admin:{model._meta.label_lower.replace('.', '_')}_changelist")).status_code

    assert {model for model in admin.site._registry if status(model) != 403} == {Annotation, Labelling}
    listing = annotator.get(reverse("admin:analytics_annotation_changelist"), {"event__id__exact": event.pk})
    assert list(listing.context["cl"].result_list) == [hers]
    assert "Secret summit" not in listing.text
    assert annotator.get(reverse("admin:analytics_annotation_change", args=[his.pk])).status_code == 302
    assert annotator.post(reverse("admin:analytics_annotation_delete", args=[hers.pk])).status_code == 403


def test_the_random_sample_hides_the_prediction_and_an_entitys_queue_shows_it(event, post, annotator):
    blind = annotator.get(url("admin:label-posts", "random"), headers=HTMX).text
    shown = annotator.get(url("admin:label-posts", "entity"), {"entity": event.entities.get().pk}, headers=HTMX).text

    assert "wonderful &lt;b&gt;" in blind
    assert " checked" not in blind and "the-salt-road" not in blind
    assert 'name="toward:the-salt-road" value="positive" checked' in shown


def test_a_label_from_before_the_catalogue_leaves_the_links_to_the_machine(event, annotator, add_posts):
    [post] = add_posts("Lovely")

    annotator.post(url("admin:label-posts", "random"), {"post": post.pk, "sentiment": "positive"})

    assert event.verdicts.get().entities is None


def test_bad_answers_save_nothing(event, post, annotator, add_posts):
    [foreign] = add_posts("Hush", to=Event.objects.create(slug="other", name="Other"))
    tool = url("admin:label-posts", "random")

    assert "Choose the post" in annotator.post(tool, {"post": post.pk}).text
    assert "has been deleted" in annotator.post(tool, {"post": foreign.pk, "sentiment": "neutral"}).text
    assert annotator.post(tool, {"post": "x"}).status_code == 400
    assert not Annotation.objects.exists()


def test_a_correction_on_a_card_decides_the_links_only_if_it_changes_them(event, post, annotator):
    correct = url("post-correct", post.pk)

    card = annotator.post(correct, {"sentiment": "negative", "entities": "the-salt-road"})
    assert "Checked" in card.text and "Negative" in card.text
    assert list(event.verdicts.values_list("entities", "toward")) == [(None, {"the-salt-road": "negative"})]

    annotator.post(correct, {"sentiment": "negative"})
    assert list(event.verdicts.values_list("entities", "toward")) == [([], {})]


def test_an_organiser_uploads_labels_and_sets_the_rounds(event, post, client_of):
    organiser = client_of()

    def upload(content):
        return organiser.post(url("admin:labels-upload"), {"file": SimpleUploadedFile("l.csv", content)}, follow=True)

    assert "Line 2" in upload(b"id,label\np0,great\n").text
    assert "Posts with new labels: 1." in upload(b"id,label\np0,negative\n").text
    organiser.post(url("admin:labelling-settings"), {"double_percent": 20})
    organiser.post(url("admin:labelling-settings"), {"double_percent": 101})
    assert (Labelling.of(event).second_round, Labelling.of(event).double_percent) == (False, 20)


def test_a_topics_review_counts_until_the_topic_changes(event, annotator, add_posts):
    topic = event.topics.create(title="Projector fails", keywords=["projector"])
    TopicMember.objects.create(text=add_posts("The projector died")[0].text, topic=topic, found_in=topic, score=1)
    page = url("admin:review", "topics")
    item = annotator.get(page).context["item"]
    assert item.texts == ["The projector died"]

    annotator.post(page, {"key": item.key, "is_informative": "yes", "is_pure": "no"})
    assert {name: score.value for name, score in scores.topics(event, []).items()} == {
        "pure": 0,
        "informative_titles": 1,
    }

    event.topics.update(title="Queue for tickets")
    assert scores.topics(event, []) == {}


def test_live_topics_are_labelled_in_time_order_and_scored_against_what_happened(event, annotator):
    start, middle, end = (datetime(2026, 11, 5, 18, minute, tzinfo=UTC) for minute in (0, 2, 4))
    for opens, closes in ((middle, end), (start, middle)):
        window = event.windows.create(start=opens, end=closes, posts=9, digest=0)
        event.moments.create(
            window=window, time=closes, status="new", keywords=["projector", "broke"], size=9, posts=[]
        )
    page = url("admin:review", "live")
    first = annotator.get(page).context["item"]
    assert first.time == middle

    annotator.post(page, {"key": first.key, "label": "spam"})
    assert annotator.post(page, {"action": "undo", "previous": first.key}).context["item"] == first
    second = annotator.post(page, {"key": first.key, "label": "new"}).context["item"]
    annotator.post(page, {"key": second.key, "label": "past"})
    happened = {"time": "2026-11-05T20:01", "description": "Black screen", "required_words": "Projector, failed/broke"}
    annotator.post(url("admin:true-moments"), happened)

    live = scores.live(event)
    assert {name: score.value for name, score in live["judged"].items()} == {"new": 0.5, "past": 0.5, "spam": 0}
    assert (live["topic_recall"].value, live["redundancy"].value, live["median_delay_s"]) == (1, 0.5, 60)
