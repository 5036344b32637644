"""What every live method promises."""

import json
from itertools import pairwise
from pkgutil import resolve_name

import pytest

from analytics.live import METHODS
from analytics.live.base import Message
from monitoring.text.prepared import prepare
from tests.analytics.live.streams import (
    ALARM,
    CATALOGUE,
    OPENING,
    PROJECTOR,
    chatter,
    findings,
    happening,
    messages,
    reports_of,
)

SMALL_SIGMOID = {"c1": 100, "c3": 20, "c4": 2}
# So that a short stream fills several windows.
SETTINGS = {
    "tldf": SMALL_SIGMOID,
    "sfpm-ts-dw": SMALL_SIGMOID,
    "enblogue": {"minutes": 3},
    "twittermonitor": {"minutes": 3},
}
STREAM = messages(chatter(900, gap=4), happening(PROJECTOR, 400, times=2), happening(ALARM, 760, times=2))


@pytest.fixture(params=METHODS, scope="module")
def method(request):
    return resolve_name(METHODS[request.param])(**SETTINGS.get(request.param, {}))


@pytest.fixture(scope="module")
def reports(method):
    return reports_of(method, STREAM)


def between(start, stop):
    return [message for message in STREAM if start <= message.time - OPENING < stop]


def test_a_happening_is_announced_with_its_posts(reports):
    second, found = next(each for each in findings(reports, "new") if "projector" in each[1].keywords)
    assert 400 < second <= 400 + 180
    assert "apollon" in found.keywords
    assert all("projector" in STREAM[number].text.text for number in found.posts)


def test_each_post_is_in_one_window(reports):
    assert all(earlier.end <= later.start for earlier, later in pairwise(reports))
    assert [report.posts for report in reports] == [
        len(between(report.start - OPENING, report.end - OPENING)) for report in reports
    ]
    assert sum(report.posts for report in reports) == len(STREAM)


def test_a_window_owes_nothing_to_later_posts(method, reports):
    assert len(reports) > 3
    for count, report in enumerate(reports[:3], 1):
        known = method.watch(CATALOGUE).feed(between(0, report.end - OPENING), report.end)
        assert known == reports[:count]


@pytest.mark.parametrize("cuts", [[403], [1, 180, 181, 399, 407, 420, 763]])
def test_stopping_and_going_on_from_the_saved_state_changes_nothing(method, reports, cuts):
    state, pieced = None, []
    for start, stop in pairwise([0, *cuts, 897]):
        watch = method.watch(CATALOGUE, state)
        pieced += watch.feed(between(start, stop), OPENING + stop)
        state = json.loads(json.dumps(watch.state()))
    assert pieced + method.watch(CATALOGUE, state).finish() == reports


def test_the_clock_closes_a_window_when_posts_stop(method):
    watch, stream = method.watch(CATALOGUE), between(0, 100)
    closed = watch.feed(stream, OPENING + 100) + watch.feed([], OPENING + 7200)
    assert sum(report.posts for report in closed) == len(stream)
    assert watch.finish() == []


def test_no_posts_make_no_windows(method):
    watch = method.watch()
    assert watch.feed([], OPENING) + watch.finish() == []


def test_posts_without_words_or_in_any_script_are_counted(method):
    texts = ["", "🎬🎬", "https://example.org", "@someone", "x" * 30_000, "Χάλασε η μηχανή", "映画祭", "s 's"] * 4
    stream = [Message(number, OPENING + number // 3, prepare(text)) for number, text in enumerate(texts)]
    assert sum(report.posts for report in reports_of(method, stream)) == len(texts)
