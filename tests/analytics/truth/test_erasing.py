import pytest

from analytics.models import Queue
from analytics.truth.labels import Labels
from analytics.truth.recording import record
from analytics.truth.sheets import current_labels
from monitoring.deleting import remove_posts
from monitoring.jobs.queueing import request_job
from monitoring.models import Event
from monitoring.readers.records import Deletion
from monitoring.retention import erase_handle
from monitoring.storing import store


def delete(event):
    store(event, [Deletion("", "p0")])


def delete_after_an_undo(event):
    remove_posts(event, event.posts.filter(source_id="p0"))
    delete(event)


def erase(event):
    erase_handle(event, "fan0")


def expire(event):
    Event.objects.update(retention_days=1)
    event.posts.exclude(source_id="p0").update(time="2200-01-01T00:00Z")
    event.posts.filter(source_id="p0").update(time="2020-01-01T00:00Z")
    request_job(event, "expire")


@pytest.mark.parametrize("for_good", [delete, delete_after_an_undo, erase, expire])
def test_labels_go_with_a_post_that_is_gone_for_good(event, anna, add_posts, run_jobs, for_good):
    event.methods = dict.fromkeys(["linking", "sentiment", "topics", "live"], "off")
    event.save()
    for post in add_posts("Awful", "Lovely"):
        record(event, anna, Queue.RANDOM, post, Labels("negative"), f"{post.author} said this")
    for_good(event)
    run_jobs()
    assert list(event.annotations.values_list("source_id", "note")) == [("p1", "fan1 said this")]
    assert event.verdicts.count() == 1


def test_a_copy_keeps_the_label_but_not_the_note_or_the_id(event, anna, add_posts):
    post, copy = add_posts("Awful", "Awful")
    record(event, anna, Queue.RANDOM, post, Labels("negative"), "fan0 is the director's rival")
    erase(event)
    assert list(event.annotations.values_list("source_id", "note")) == [("", "")]
    assert current_labels(event, copy).sentiment == "negative"


def test_a_deletion_spares_the_same_id_on_another_network(event, anna, add_posts):
    [post] = add_posts({"text": "Awful", "network": "x"})
    record(event, anna, Queue.RANDOM, post, Labels("negative"), "Sarcasm?")
    delete(event)
    assert list(event.annotations.values_list("source_id", "note")) == [("p0", "Sarcasm?")]
