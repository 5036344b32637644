from datetime import timedelta

from django.apps import apps
from django.utils import timezone

from analytics.facts.selection import select
from monitoring.models import Event, Job
from monitoring.retention import request_expiry


def test_posts_past_the_retention_period_leave_the_totals(event, add_posts, analyse, run_jobs):
    now = timezone.now()
    add_posts({"text": "old", "time": now - timedelta(days=31)}, {"text": "new", "time": now - timedelta(days=29)})
    analyse()
    request_expiry()
    run_jobs()
    assert len(select(event)) == 2

    Event.objects.update(retention_days=30)
    request_expiry()
    run_jobs()
    assert [text.content for text in event.texts.all()] == ["new"]
    assert len(select(event)) == event.authors.count() == 1


def test_an_erased_author_stays_erased(event, add_posts, client_of):
    posts = [{"text": "mine", "author": "Ann"}, {"text": "mine", "is_repost": True, "original_author": "Ann"}]
    add_posts(*posts, "someone else's")
    client_of().post("/events/fest/settings/erase/", {"handle": "@ann"})
    assert add_posts(*posts) == []
    assert add_posts(*({**post, "network": "x"} for post in posts)) == []  # another tool's export of them
    assert [post.text.content for post in event.posts.all()] == ["someone else's"]
    assert not event.authors.filter(folded_handle="ann").exists()


def test_deleting_an_event_needs_its_name_and_leaves_nothing(event, add_posts, add_film, analyse, client_of, run_jobs):
    add_film("Winter Harbour")
    add_posts("Loved Winter Harbour", "Loved Winter Harbour a lot")
    analyse()
    organiser = client_of()
    organiser.post("/events/fest/settings/delete/", {"slug": "other"})
    assert not Job.objects.filter(kind="delete").exists()

    organiser.post("/events/fest/settings/delete/", {"slug": "fest"})
    assert organiser.get("/events/fest/settings/").status_code == 404
    run_jobs()
    ours = [model for model in apps.get_models() if model._meta.app_label in ("monitoring", "entities", "analytics")]
    assert [model for model in ours if model.objects.exists()] == []
