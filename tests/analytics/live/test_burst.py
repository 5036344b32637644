import json

import pytest

from analytics.live.base import Message
from analytics.live.burst import Burst
from monitoring.text.prepared import prepare
from tests.analytics.live.streams import (
    ADVERT,
    ALARM,
    OPENING,
    PROJECTOR,
    chatter,
    findings,
    happening,
    messages,
    reports_of,
)

HOUR = 3600


def in_chatter(*streams, sensitivity=1, **options):
    return reports_of(Burst(sensitivity), messages(chatter(900), *streams, **options))


@pytest.mark.parametrize(("seconds", "gap"), [(48 * HOUR, 360), (1800, 1), (120, 0.02)])
def test_chatter_is_no_news_at_any_pace(seconds, gap):
    assert findings(reports_of(Burst(), messages(chatter(seconds, gap))), "new") == []


def test_a_burst_closes_its_window_early_and_is_announced_once():
    reports = in_chatter(happening(PROJECTOR, 605, times=5))
    [(second, news)] = findings(reports, "new")
    assert 605 < second <= 615
    assert {"projector", "apollon"} <= set(news.keywords[:3])
    assert {found.story for _, found in findings(reports, "past")} == {news.story}


def test_another_subject_is_another_story():
    news = findings(in_chatter(happening(PROJECTOR, 600, times=2), happening(ALARM, 620, times=2)), "new")
    assert [{"projector", "alarm"} & set(found.keywords) for _, found in news] == [{"projector"}, {"alarm"}]
    assert news[0][1].story != news[1][1].story


def test_the_same_thing_happening_much_later_is_news_again():
    stream = messages(chatter(2400), happening(PROJECTOR, 600, times=2), happening(PROJECTOR, 2000, times=2))
    assert [second // 100 for second, _ in findings(reports_of(Burst(), stream), "new")] == [6, 20]


def test_at_ten_posts_an_hour_a_handful_is_news_within_minutes():
    stream = messages(chatter(12 * HOUR, gap=360), happening(PROJECTOR[:6], 10 * HOUR, gap=90))
    [(second, news)] = findings(reports_of(Burst(), stream), "new")
    assert 0 < second - 10 * HOUR < 8 * 60
    assert "projector" in news.keywords


def test_at_hundreds_of_posts_a_second_it_takes_a_crowd_and_seconds():
    handful, crowd = happening(ALARM, 70, gap=0.3), happening(PROJECTOR, 80, gap=0.02, times=60)
    stream = messages(chatter(90, gap=0.005), handful, crowd)
    reports = reports_of(Burst(), stream)
    [(second, news)] = findings(reports, "new")
    assert 80 < second <= 90
    assert "projector" in news.keywords
    assert sum(report.posts for report in reports) == len(stream)


def test_a_flood_of_copies_is_spam():
    reports = in_chatter(happening([f"{ADVERT} {number}" for number in range(20)], 605))
    assert findings(reports, "new") == []
    assert "premiere" in findings(reports, "spam")[0][1].keywords


def test_reposts_of_one_post_are_neither_news_nor_spam():
    reports = in_chatter(happening([PROJECTOR[1]] * 20, 605), is_repost=True)
    assert findings(reports, "new") + findings(reports, "spam") == []


def test_one_account_cannot_make_news():
    alone = [(second, text, "loudmouth") for second, text, _ in happening(PROJECTOR, 605, times=3)]
    assert findings(in_chatter(alone), "new") == []


def test_sensitivity_trades_evidence_for_time():
    burst = happening(PROJECTOR, 605, gap=2, times=3)
    eager, wary = (findings(in_chatter(burst, sensitivity=each), "new")[0][0] for each in (2, 0.5))
    assert eager < wary
    with pytest.raises(ValueError, match="sensitivity"):
        Burst(0)


def test_a_name_in_the_news_is_paired_with_its_other_words():
    asked = [report.pairs for report in in_chatter(happening(PROJECTOR, 605)) if report.pairs]
    assert ("apollon", "projector") in asked[0]
    assert all("apollon" in pair for pairs in asked for pair in pairs)


def test_a_name_in_greek_and_in_latin_letters_is_one_term():
    texts = ["Ουρά στο Λιμάνι απόψε", "Nobody gets into Liman", "Γεμάτο το Λιμάνι", "Liman is packed"] * 2
    talk = [Message(5000 + n, OPENING + 899 + n / 10, prepare(f"{text} w{n}x")) for n, text in enumerate(texts)]
    [(_, news)] = findings(reports_of(Burst(), messages(chatter(899)) + talk), "new")
    assert news.size == len(texts)


def test_the_state_does_not_grow_with_the_stream():
    def size(seconds):
        watch = Burst().watch()
        watch.feed(messages(chatter(seconds)), OPENING + seconds)
        return len(json.dumps(watch.state()))

    assert size(3600) < 1.1 * size(900)
