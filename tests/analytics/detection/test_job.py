from itertools import pairwise

import pytest

from analytics.detection import job, saving
from analytics.detection.announcing import close_due_windows
from analytics.detection.marks import mark_moment
from analytics.live import burst
from analytics.methods import apply_settings
from analytics.models import AlertKind
from monitoring.collecting.networks import matcher_of
from monitoring.deleting import delete_posts, erase_author
from monitoring.errors import InputError
from monitoring.readers.records import Deletion
from monitoring.storing import store
from tests.analytics.detection.conftest import analysed_at_once, at, detect, records, rows
from tests.analytics.live.streams import ALARM, PROJECTOR, chatter, happening

CHATTER = chatter(900, gap=2)
POSTS = records(CHATTER, happening(PROJECTOR, 600))


def test_posts_that_arrive_bit_by_bit_give_the_windows_of_the_whole_file(event, arrive, announced):
    for start, stop in pairwise([0, 300, 590, 602, 604, 606, 620, 900]):
        arrive(POSTS, start, stop)
    assert rows(event) == analysed_at_once(event, POSTS)
    [moment] = event.moments.news()
    assert announced == [moment.keywords]
    assert "projector" in moment.title
    assert event.alerts.get().kind == AlertKind.MOMENT


@pytest.mark.parametrize(
    "upset",
    [
        lambda event: None,
        lambda event: event.checkpoints.all().delete(),
        lambda event: event.entities.create(key="pier", title="Pier", titles={"": "Pier"}),
        lambda event: apply_settings(event, ["live.sensitivity=0.7"]),
        lambda event: store(event, records([(599, "Flickering projector at the Apollon", "latecomer")])),
    ],
    ids=["restart", "lost checkpoints", "new catalogue", "new setting", "late post"],
)
def test_nothing_is_announced_twice(event, arrive, announced, upset):
    arrive(POSTS, 0, 610)
    assert len(announced) == 1
    upset(event)
    arrive(POSTS, 610, 640)
    assert (len(announced), event.alerts.count(), event.moments.news().count()) == (1, 1, 1)


def test_a_job_that_is_cut_off_goes_on_from_its_checkpoint(event, set_clock, monkeypatch):
    starts, read_stretch = [], job.read_stretch

    def failing_once(event, resume, state, start, stop):
        starts.append(start)
        if len(starts) == 3:
            raise OSError("power cut")
        return read_stretch(event, resume, state, start, stop)

    monkeypatch.setattr(job, "read_stretch", failing_once)
    store(event, POSTS)
    with pytest.raises(InputError, match="power cut"):
        detect(event)
    detect(event)
    assert starts[3] == starts[2]
    assert rows(event) == analysed_at_once(event, POSTS)


def test_a_window_closes_on_the_clock_when_posts_stop(event, arrive, set_clock, run_jobs, announced):
    apply_settings(event, ["live=sfpm", "live.minutes=1", "live.topics=1"])
    arrive(records(happening(PROJECTOR, 0)), 0, 10)
    set_clock(59)
    close_due_windows()
    assert (event.jobs.unfinished().count(), announced) == (0, [])
    set_clock(63)
    close_due_windows()
    run_jobs()
    assert len(announced) == 1
    close_due_windows()
    assert not event.jobs.unfinished()


def test_a_backfill_rebuilds_its_windows_without_alerts(event, arrive, announced):
    arrive(records(CHATTER), 0, 900)
    early = list(event.windows.filter(end__lte=at(500)).values_list("pk"))
    store(event, POSTS)
    detect(event)
    assert (event.moments.news().count(), announced, event.alerts.count()) == (1, [], 0)
    assert rows(event) == analysed_at_once(event, POSTS)
    assert list(event.windows.filter(end__lte=at(500)).values_list("pk")) == early


def test_keyword_pairs_reach_the_sources_for_one_window(event, arrive):
    source = event.sources.create(network="bluesky", keywords=["#harbourfest"], follows_moments=True)
    untagged = "Is the Apollon projector working yet?"
    arrive(POSTS, 0, 600)
    assert matcher_of(source).match(untagged) is None
    arrive(POSTS, 600, 610)
    assert matcher_of(source).match(untagged) == "apollon + projector"
    arrive(POSTS, 610, 800)
    assert matcher_of(source).match(untagged) is None


def test_keyword_pairs_expire_if_no_window_follows(event, arrive, set_clock):
    arrive(POSTS, 0, 610)
    assert event.keyword_pairs.active()
    set_clock(1800)
    assert not event.keyword_pairs.active()


@pytest.mark.parametrize(
    "remove",
    [
        lambda event, post: delete_posts(event, [Deletion("", post.source_id)]),
        lambda event, post: erase_author(event, "", post.author.key),
    ],
    ids=["deleted", "erased"],
)
def test_a_removed_post_leaves_titles_at_once_and_windows_at_the_next_run(event, arrive, remove):
    arrive(POSTS, 0, 900)
    moment = event.moments.news().get()
    mark_moment(moment, is_approved=True)
    quoted = event.posts.select_related("author").get(text=moment.title_text)
    remove(event, quoted)
    assert event.moments.news().get().title == event.moment_marks.get().title == ""
    detect(event)
    rebuilt = event.moments.news().get()
    assert rebuilt.title not in ("", moment.title)
    assert rebuilt.mark.is_approved
    assert rows(event) == analysed_at_once(event, [post for post in POSTS if post.source_id != quoted.source_id])


def test_a_label_stays_with_its_own_moment_over_a_rebuild(event, arrive):
    arrive(records(CHATTER, happening(PROJECTOR, 600), happening(ALARM, 640)), 0, 900)
    mark_moment(event.moments.news().earliest("time"), label="spam")
    apply_settings(event, ["live.sensitivity=0.7"])
    detect(event)
    assert "alarm" in event.moments.news().get().keywords


def test_turning_detection_off_removes_its_results(event, arrive):
    arrive(POSTS, 0, 610)
    apply_settings(event, ["live=off"])
    detect(event)
    assert (event.windows.count(), event.checkpoints.count(), event.keyword_pairs.count()) == (0, 0, 0)


def crash_on(monkeypatch, module, name, word):
    working = getattr(module, name)

    def crashing(given):
        if word in repr(given):
            raise ValueError("cannot read this")
        return working(given)

    monkeypatch.setattr(module, name, crashing)


def test_a_post_that_crashes_detection_is_set_aside(event, set_clock, analyse, monkeypatch):
    crash_on(monkeypatch, burst, "entry_of", "poison")
    store(event, POSTS + records([(601, "poison", "prankster")]))
    analyse()
    assert [(text.content, text.fault) for text in event.texts.set_aside()] == [
        ("poison", "ValueError: cannot read this")
    ]
    assert rows(event) == analysed_at_once(event, POSTS)


def test_a_post_that_crashes_a_title_is_set_aside(event, arrive, monkeypatch):
    crash_on(monkeypatch, saving, "describe", "darkness")
    arrive(POSTS, 0, 610)
    assert event.texts.set_aside().get().content == PROJECTOR[1]
    assert "projector" in event.moments.news().get().title


def test_a_broken_method_blames_no_post(event, arrive, monkeypatch):
    crash_on(monkeypatch, burst, "entry_of", "")
    with pytest.raises(InputError, match="ValueError"):
        arrive(POSTS, 0, 60)
    assert not event.texts.set_aside()


def test_texts_that_were_set_aside_are_skipped(event, set_clock):
    store(event, POSTS)
    event.texts.filter(content__in=PROJECTOR).update(fault="ValueError")
    detect(event)
    assert rows(event) == analysed_at_once(event, records(CHATTER))
