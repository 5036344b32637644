import json
from io import StringIO

import pytest
from django.core.management import call_command
from django.urls import reverse
from pytest import approx

from analytics.evaluation.measures.clusters import bcubed
from analytics.models import Queue
from analytics.truth.labels import Labels
from analytics.truth.recording import record
from monitoring.deleting import remove_posts
from monitoring.errors import InputError
from monitoring.models import Role

PRAISE = "I love it, wonderful, thanks"  # which the machine takes at its word


def run(*arguments):
    output = StringIO()
    call_command(*arguments, stdout=output)
    return output.getvalue()


def evaluate():
    return json.loads(run("evaluate", "fest", "--json"))


def test_the_commands_score_the_machine_and_not_the_corrections(add_posts, add_film, tmp_path):
    add_film("The Salt Road")
    add_film("Night Ferry")
    add_posts(f"The Salt Road: {PRAISE}", f"Night Ferry: {PRAISE}", f"The mule film: {PRAISE}")
    labels = tmp_path / "labels.csv"
    labels.write_text("id,label,entities\np0,positive,the-salt-road\np1,negative,\np2,positive,the-salt-road\n")

    assert "new labels: 3" in run("labels", labels, "--event", "fest")

    report = evaluate()
    assert [report["linking"][name] for name in ("precision", "recall", "f1")] == [0.5, 0.5, 0.5]
    assert (report["sentiment"]["accuracy"], report["sentiment"]["macro_f1"]) == approx((2 / 3, 0.8 / 3))
    assert report["sentiment"]["intervals"]["accuracy"]["n"] == 3
    assert "0.667" in run("evaluate", "fest")


def test_each_labelled_copy_of_a_text_counts(add_labelled):
    add_labelled("label", [(PRAISE, "positive"), (PRAISE, "positive"), (PRAISE, "positive"), (PRAISE, "negative")])

    assert evaluate()["sentiment"]["accuracy"] == 0.75


def test_labels_picked_because_of_the_machine_do_not_measure_it(event, member, add_labelled, add_posts, add_film):
    add_film("Night Ferry")
    [sampled] = add_labelled("label", [(PRAISE, "negative")])
    for queue, post in zip((Queue.CARD, Queue.UNSURE), add_posts(f"{PRAISE} one", f"{PRAISE} two"), strict=True):
        record(event, member(), queue, post, Labels("negative"))
    record(event, member(), Queue.CARD, sampled, Labels("positive", ("night-ferry",)))

    report = evaluate()

    assert (report["sentiment"]["accuracy"], report["labels"]["not_sampled"]) == (1, 2)
    assert "linking" not in report


def test_without_labels_the_command_says_so(add_posts):
    add_posts(PRAISE)

    with pytest.raises(InputError, match="no labels"):
        evaluate()


def test_the_page_shows_what_a_job_measured(event, client_of, add_labelled, add_film, run_jobs):
    add_film("Night Ferry")
    add_labelled("entities", [(f"Saw Night Ferry on day {number}", "night-ferry") for number in range(20)])
    add_labelled("label", [(f"{PRAISE} {number}", "positive") for number in range(20)])
    [mistake] = add_labelled("label", [(f"{PRAISE} for the <rain>", "negative")])
    client, page = client_of(Role.ANNOTATOR), reverse("evaluation", args=["fest"])

    assert "No scores yet" in client.post(page, follow=True).text
    run_jobs()

    shown = client.get(page)
    assert not shown.context["is_old"]
    assert [error["post"] for error in shown.context["wrong_sentiments"]] == [mistake]
    assert "&lt;rain&gt;" in shown.text
    assert {(row["method"], row.get("ngrams")) for row in shown.context["linkers"]} == {
        ("names", None),
        ("cosine", 1),
        ("cosine", 2),
    }
    accuracies = [point["score"] for point in shown.context["neutral_chart"]["data"]["values"]]
    assert accuracies[0] == approx(20 / 21)

    remove_posts(event, event.posts.filter(pk=mistake.pk))
    add_labelled("label", [("More", "neutral")])
    shown = client.get(page)
    assert shown.context["is_old"] and "rain" not in shown.text


def test_bcubed_counts_unlabelled_posts_against_a_topic():
    scores = bcubed([("storm", 1), ("storm", 1), ("storm", None), ("award", 1)], sizes={1: 4})

    assert scores["bcubed_precision"].value == approx((2 / 4 + 2 / 4 + 1 + 1 / 4) / 4)
    assert scores["bcubed_recall"].value == approx((2 / 3 + 2 / 3 + 1 / 3 + 1) / 4)
