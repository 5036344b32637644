import pytest
from django.urls import reverse
from pytest import approx
from scipy.stats import pearsonr

from analytics.models import Queue
from analytics.truth.labels import Labels
from analytics.truth.recording import record
from entities.models import Rating
from monitoring.models import Role

FILMS = {  # positive posts out of six, and the average rating
    "Night Ferry": (6, 4.5),
    "The Salt Road": (5, 4.0),
    "Winter Orchard": (2, 2.5),
    "Paper Lanterns": (1, 2.0),
    "Glass Harbour": (0, 4.6),
}


@pytest.fixture
def ratings(client_of):
    client = client_of(Role.VIEWER)
    return lambda: client.get(reverse("ratings", args=["fest"]))


@pytest.fixture
def rated_films(add_film, add_posts, analyse):
    for title, (positive, average) in FILMS.items():
        Rating.objects.create(entity=add_film(title), average=average, count=10 * positive)
        add_posts(*[f"“{title}”: I love it, thanks"] * positive, *[f"“{title}”: so sad, I hate it"] * (6 - positive))
    Rating.objects.create(entity=add_film("Unseen Voyage"), average=1.0)
    analyse()


def test_polarity_is_set_against_the_ratings(rated_films, ratings):
    page = ratings().context
    expected = pearsonr([positive for positive, _ in FILMS.values()], [average for _, average in FILMS.values()])

    by_average, by_count, by_favourites = page["correlations"]["Polarity"]
    assert (by_average.value, by_average.n, by_count.value) == (approx(expected.statistic), 5, approx(1))
    assert by_favourites is None and page["labelled"] is None
    assert [(row.entity.title, gap < 0) for row, gap in page["disagreements"]] == [("Glass Harbour", True)]


def test_detected_polarity_stays_the_machines_own(event, rated_films, ratings, member, run_jobs):
    post = event.posts.filter(text__content__contains="Glass Harbour").first()
    record(event, member(), Queue.CARD, post, Labels("positive", ("glass-harbour",)))
    run_jobs()

    page = ratings().context

    [row] = [row for row in page["page"] if row.entity.title == "Glass Harbour"]
    assert (row.detected.negative, row.labelled.positive, row.counts.polarity) == (6, 6, 1)
    assert page["disagreements"] == []


def test_without_ratings_the_page_says_what_to_upload(ratings):
    assert "No ratings yet" in ratings().text
