import pytest
from django.urls import reverse

from analytics.evaluation.phrases import Lesson, learn_aliases, learn_blocked
from analytics.models import Analysis, Improvement
from analytics.truth.sheets import current_labels
from entities.linking.base import Link
from monitoring.text.prepared import PreparedText


@pytest.fixture
def press(event, client_of, run_jobs):
    """Presses Improve or Undo, waits, and returns the page."""
    client = client_of()

    def run(**data):
        client.post(reverse("improve", args=[event.slug]), data)
        run_jobs()
        event.refresh_from_db()
        return client.get(reverse("evaluation", args=[event.slug]))

    return run


def numbered(text, label, count=60):
    return [(text.format(number), label) for number in range(count)]


def test_a_nickname_is_learnt_scored_on_unseen_labels_and_undone(event, add_film, add_labelled, add_posts, press):
    add_film("Night Ferry")
    add_labelled(
        "entities",
        numbered("Row {} for Night Ferry", "night-ferry") + numbered("{} out of 99 for #boatnoir", "night-ferry"),
    )
    add_labelled("entities", numbered("{} out of 99 for the coffee", ""))
    [unlabelled] = add_posts("Still thinking about #boatnoir")

    page = press()

    linking = event.improvements.get(stage="linking")
    assert (linking.state, linking.after["value"]) == (Improvement.State.APPLIED, 1)
    assert linking.before["value"] < 0.8
    assert current_labels(event, unlabelled).entities == ("night-ferry",)
    assert page.context["report"]["linking"]["posts"] == linking.after["n"] == 180 - len(linking.learnt_from)

    page = press(undo="linking")

    assert current_labels(event, unlabelled).entities == ()
    assert "linking.threshold" not in event.methods
    assert page.context["report"]["linking"]["posts"] == 180


def test_nothing_changes_unless_it_scores_better(event, add_film, add_labelled, press):
    add_film("Night Ferry")
    add_labelled("entities", numbered("Row {} for Night Ferry", "night-ferry", 120))
    methods = event.methods

    assert "No better" in press().text
    assert (event.methods, Analysis.objects.get().adaptation) == (methods, {})


def test_labels_from_the_teaching_queue_alone_prove_nothing(event, add_labelled, press):
    add_labelled("label", numbered("Thanks, seat {}", "neutral", 120), queue="unsure")

    assert "Too few labels" in press().text


def test_theta_3_is_tuned_and_undo_restores_the_earlier_value(event, add_labelled, press):
    event.methods["sentiment.threshold"] = "0.9"
    event.save()
    add_labelled("label", numbered("I love it, thanks {}", "positive") + numbered("Hall {}", "neutral"))

    press()
    assert float(event.methods["sentiment.threshold"]) < 0.1

    press(undo="sentiment")
    assert event.methods["sentiment.threshold"] == "0.9"


def test_the_default_sentiment_model_learns_the_events_own_words(event, add_labelled, add_posts, press):
    event.methods["sentiment"] = "neural"
    event.save()
    add_labelled(
        "label", numbered("Screening {} is another total mule", "positive") + numbered("Hall {} opens", "neutral")
    )
    [unlabelled] = add_posts("That one is another total mule")

    press()
    assert current_labels(event, unlabelled).sentiment == "positive"

    press(undo="sentiment")
    assert current_labels(event, unlabelled).sentiment != "positive"


def lesson(text, truth=(), name=""):
    start = text.find(name)
    links = [Link("home", ((start, start + len(name)),), 0.9, "")] if name else []
    return Lesson(PreparedText(text, "en"), set(truth), links)


def test_an_alias_must_recur_and_rarely_mislead():
    lessons = [
        *(lesson(f"{start} kalamaria flat, karvela", ["home"]) for start in ("Loved", "Hated")),
        lesson("Once only: rouska", ["home"]),
        lesson("Interview with karvela"),
    ]

    assert learn_aliases(lessons[:2] + lessons[3:]) == {"home": ["kalamaria"]}
    assert learn_aliases(lessons[1:]) == {}


def test_a_phrase_is_blocked_only_if_it_never_gave_a_true_link():
    false = [lesson("Going Home now", name="Home"), lesson("Finally going Home", name="Home")]

    assert learn_blocked([*false, lesson("Home was great", ["home"], "Home")]) == {"home": ["going home"]}
    assert learn_blocked([*false, lesson("Going Home tonight at 8", ["home"], "Home")]) == {}
