import csv
from io import StringIO

import pytest
from django.core.management import call_command

from analytics.detection.copies import start_replay
from analytics.detection.replaying import play
from analytics.methods import apply_settings
from analytics.models import Detection
from monitoring.errors import InputError
from monitoring.jobs.progress import Progress
from monitoring.models import Event
from monitoring.readers.records import Deletion
from monitoring.storing import store
from tests.analytics.detection.conftest import METHODS, analysed_at_once, at, detect, records, rows
from tests.analytics.live.streams import ALARM, PROJECTOR, chatter, happening

CHATTER = chatter(900, gap=3)
POSTS = records(CHATTER, happening(PROJECTOR, 600), happening(ALARM, 800))
AT_ONCE = 1e9


@pytest.fixture(autouse=True)
def _small_deliveries(monkeypatch):
    monkeypatch.setattr("analytics.detection.replaying.MOST_POSTS", 35)


@pytest.mark.parametrize("changes", [["live=burst"], ["live=sfpm"], ["live=tldf", "live.c1=100", "live.c3=20"]])
def test_a_replay_gives_the_windows_of_an_analysis_and_announces_each_moment(event, announced, changes):
    apply_settings(event, changes)
    assert play(event, POSTS, AT_ONCE, Progress()) == len(POSTS)
    news = event.moments.news().filter(window__is_cut_short=False).order_by("time", "pk")
    assert announced == [moment.keywords for moment in news] != []
    assert rows(event) == analysed_at_once(event, POSTS)
    assert not Detection.objects.get(event=event).is_replaying


def test_seed_keywords_filter_a_replay_and_pairs_widen_it_for_a_window(event):
    event.keywords = ["festival"]
    event.save()
    tagged = happening([f"{text} #festival" for text in PROJECTOR], 600)
    untagged = [(second, "Still no Apollon projector", f"passer{second}") for second in (300, 640, 850)]
    assert play(event, records(CHATTER, tagged, untagged, happening(ALARM, 800)), AT_ONCE, Progress()) == 309
    assert event.posts.get(text__content="Still no Apollon projector").time == at(640)


def test_the_button_replays_into_a_copy_and_leaves_the_event_alone(event, member, run_jobs, monkeypatch):
    store(event, POSTS)
    detect(event)
    before, organiser = rows(event), member()
    copy = start_replay(event, organiser, AT_ONCE)
    run_jobs()
    assert rows(copy) == rows(event) == before
    assert (copy.memberships.get().user, copy.entities.get().key) == (organiser, "apollon")
    assert start_replay(event, organiser, AT_ONCE).slug == "fest-replay-2"


def test_a_copy_gets_every_post_whatever_the_seed_keywords(event, member, run_jobs):
    event.keywords = ["#harbourfest"]
    event.save()
    store(event, POSTS)
    copy = start_replay(event, member(), AT_ONCE)
    run_jobs()
    assert copy.posts.count() == len(POSTS)


def test_a_deleted_post_also_leaves_the_copies(event, member, run_jobs):
    store(event, POSTS)
    copy = start_replay(event, member(), AT_ONCE)
    run_jobs()
    store(event, [Deletion(POSTS[0].network, POSTS[0].source_id)])
    store(copy, POSTS[:1])
    assert set(copy.posts.values_list("source_id", flat=True)) == {post.source_id for post in POSTS[1:]}


def test_an_interrupted_replay_goes_on_from_its_clock(event, member, run_jobs):
    store(event, POSTS)
    copy = start_replay(event, member(), AT_ONCE)
    play(copy, POSTS[:100], AT_ONCE, Progress())
    Detection.objects.filter(event=copy).update(replay_clock=POSTS[100].time)
    run_jobs()
    assert rows(copy) == analysed_at_once(event, POSTS)


def test_the_command_plays_a_file_in_any_order_and_lists_the_moments(db, tmp_path):
    with (tmp_path / "posts.csv").open("w", newline="") as file:
        lines = [(post.source_id, post.time.isoformat(), post.author.handle, post.text) for post in reversed(POSTS)]
        csv.writer(file).writerows([("id", "time", "author", "text"), *lines])
    command = ["replay", tmp_path / "posts.csv", "--event=night", *(f"--set={stage}=off" for stage in METHODS)]
    with pytest.raises(InputError, match="--speed"):
        call_command(*command, speed=0)
    call_command(*command, speed=AT_ONCE, stdout=(output := StringIO()))
    first, second, total = output.getvalue().splitlines()
    assert ("projector" in first, "alarm" in second, total) == (True, True, "Replayed 316 of 316 posts.")
    night = Event.objects.get(slug="night")
    assert rows(night) == analysed_at_once(night, POSTS)
