import pytest

from analytics.facts.measures import Counts, Reception


@pytest.mark.parametrize(
    ("positive", "negative", "neutral", "polarity", "subjectivity"),
    [(53, 8, 28, 0.74, 2.18), (11, 11, 31, 0.00, 0.71), (28, 2, 19, 0.87, 1.58), (2, 12, 11, -0.71, 1.27)],
)
def test_table_5_of_the_eventsense_paper(positive, negative, neutral, polarity, subjectivity):
    counts = Counts(positive=positive, negative=negative, neutral=neutral)
    assert (round(counts.polarity, 2), round(counts.subjectivity, 2)) == (polarity, subjectivity)


def test_a_division_by_zero_has_no_value():
    assert Counts(neutral=3).polarity is None
    assert Counts(positive=3).subjectivity is None
    assert Counts(unjudged=3).mean is None


def test_posts_without_a_sentiment_do_not_dilute_the_mean():
    assert Counts(positive=3, neutral=1, unjudged=10).mean == 0.75


def test_the_interval_is_wilsons():
    """8 of 10 gives 0.490 to 0.943, here stretched to run from -1 to 1."""
    assert Reception(people=10, total=6).interval == pytest.approx((2 * 0.490 - 1, 2 * 0.943 - 1), abs=0.002)


def test_four_people_are_too_few():
    assert (Reception(4, 4).polarity, Reception(4, 4).interval) == (None, None)
    assert Reception(5, 5).polarity == 1
