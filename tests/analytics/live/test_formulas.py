"""The TLDF paper's equations and algorithms, against the way it prints them."""

import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from analytics.live.base import Message
from analytics.live.entries import count_terms, entry_of
from analytics.live.mining import grow_topics, similarity_threshold, without_duplicates
from analytics.live.selection import keyword_pairs, likelihood_ratios, term_score
from analytics.live.tldf import Sfpm, SfpmTs, SfpmTsDw, Tldf
from analytics.live.windows import Sigmoid
from monitoring.text.frequency import everyday_frequency
from monitoring.text.prepared import PreparedText
from tests.analytics.live.streams import ADVERT, PROJECTOR, chatter, findings, happening, messages, reports_of

term_sets = st.sets(st.sampled_from("abcdefgh"), min_size=1)


def entries(*texts, language="en"):
    return [entry_of(Message(number, 0, PreparedText(text, language))) for number, text in enumerate(texts)]


def equation_2(size, b=5, c=2):
    return 1 - 1 / (1 + math.exp((size - b) / c))


def equation_6(minutes):
    return 20_000 * (1 - 1 / (1 + math.exp(-0.3 * (minutes - 10)))) + 200


def cosine(first, second):
    return sum(a * b for a, b in zip(first, second, strict=True)) / (math.hypot(*first) * math.hypot(*second) or 1)


@given(st.integers(1, 100), st.floats(0, 20), st.floats(0.5, 10))
def test_the_similarity_threshold_is_equation_2(size, b, c):
    assert similarity_threshold(size, b, c) == pytest.approx(equation_2(size, b, c), abs=1e-9)


@given(st.lists(term_sets, min_size=1, max_size=20))
def test_each_step_of_the_mining_is_that_of_algorithm_1(posts):
    terms = sorted(set().union(*posts))
    vectors = {term: [int(term in post) for post in posts] for term in terms}
    topics = grow_topics(posts, terms)
    assert [topic[0] for topic in topics] == terms
    for topic in topics:
        profile = vectors[topic[0]]
        for size, added in enumerate([*topic[1:], None], 1):
            best = max((cosine(profile, vectors[term]) for term in terms if term not in topic[:size]), default=0)
            if added is None:
                assert best <= equation_2(size) + 1e-9
                break
            assert cosine(profile, vectors[added]) == pytest.approx(best)  # of equals, any may be taken
            assert best > equation_2(size) - 1e-9
            summed = map(sum, zip(profile, vectors[added], strict=True))
            profile = [value if value >= (size + 1) / 2 else 0 for value in summed]


@given(st.lists(term_sets.map(sorted), max_size=10))
def test_a_topic_goes_only_if_over_three_quarters_of_it_is_in_one_no_smaller(topics):
    def repeats(topic, other):
        return len(other) >= len(topic) and len(set(topic) & set(other)) > 0.75 * len(topic)

    kept = without_duplicates(topics)
    assert not any(repeats(topic, other) for topic in kept for other in kept if other is not topic)
    assert all(any(repeats(topic, other) for other in kept) for topic in topics)


@pytest.mark.parametrize(("word", "language"), [("cinema", "en"), ("cinema", "it")])
def test_the_likelihood_ratio_is_against_everyday_text_in_the_posts_language(word, language):
    posts = entries(f"{word} kalamo", f"{word} belamo", language=language)
    assert likelihood_ratios(posts, count_terms(posts)) == {
        word: pytest.approx(0.5 / everyday_frequency(word, language))
    }


@given(st.floats(0.01, 1e4), st.integers(1, 1000), st.integers(1, 50), st.integers(0, 50))
def test_the_term_score_is_equation_5(ratio, count, windows_with, windows_without):
    windows = windows_with + windows_without
    plain = ratio * count * math.log(windows / windows_with)
    assert term_score(ratio, count, windows, windows_with, False) == pytest.approx(plain)
    assert term_score(ratio, count, windows, windows_with, True) == pytest.approx(1.5 * plain)


@given(st.integers(201, 19_000))
def test_a_window_closes_when_equation_6_falls_to_its_number_of_posts(posts):
    method = SfpmTsDw()
    seconds = Sigmoid(method.c1, method.c2, method.c3, method.c4).end(0, posts)
    assert equation_6(seconds / 60) == pytest.approx(posts)


def test_a_window_of_200_posts_waits_for_more_and_one_of_20200_closes_at_once():
    sigmoid = Sigmoid(20_000, 0.3, 200, 10)
    assert (sigmoid.end(60, 200), sigmoid.end(60, 20_200)) == (math.inf, 60)
    [report] = reports_of(SfpmTsDw(), messages(chatter(3 * 3600, gap=1200)))
    assert report.is_cut_short


def test_tf_idf_prefers_an_emerging_term_to_a_rarer_one_of_every_window():
    def topics(method):
        memory = {}
        method.examine(entries(*["apollon"] * 5), set(), memory)
        return method.examine(entries(*["apollon"] * 5, *["queue"] * 3), set(), memory).topics

    assert (topics(Sfpm(terms=1)), topics(SfpmTs(terms=1))) == ([["apollon"]], [["queue"]])


def test_keyword_pairs_join_important_terms_of_which_one_is_a_name():
    posts = entries(*["apollon projector smoke"] * 4, "apollon popcorn", *["weather"] * 2, *["coffee"] * 2, "tram")
    assert keyword_pairs(posts, count_terms(posts), {"apollon"}) == [("apollon", "projector"), ("apollon", "smoke")]
    assert keyword_pairs(posts, count_terms(posts), set()) == []


def test_only_the_whole_framework_asks_for_keywords():
    stream = messages(chatter(60, gap=2), happening(PROJECTOR, 30))
    assert ("apollon", "projector") in reports_of(Tldf(), stream)[0].pairs
    assert reports_of(SfpmTsDw(), stream)[0].pairs == []


def test_a_topic_is_past_in_its_second_window_and_copies_are_spam():
    stream = messages([], happening(PROJECTOR, 0), happening(PROJECTOR, 60), happening([ADVERT] * 6, 120))
    reports = reports_of(Sfpm(minutes=1, topics=1), stream)
    assert [report.findings[0].status for report in reports] == ["new", "past", "spam"]
    assert findings(reports, "past")[0][1].story == findings(reports, "new")[0][1].story
