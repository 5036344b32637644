import pytest

from entities.catalogue import import_ratings
from entities.catalogue.ratings import NOT_A_NUMBER, NOT_IN_CATALOGUE, SEVERAL_MATCHES
from entities.models import Rating
from monitoring.errors import InputError


@pytest.fixture(autouse=True)
def films(add_film):
    add_film("Home", titles={"": "Home", "el": "Σπίτι"})
    add_film("Capital", key="1", properties={"Year": "2026"})
    add_film("Capital", key="2", properties={"Year": "1999"})


def ratings():
    return {row[0]: row[1:] for row in Rating.objects.values_list("entity__key", "average", "count", "favourites")}


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("film,average_rating,ratings,favourites\nHome,4.5,1200,7\n", (4.5, 1200, 7)),
        ("Ταινία;Βαθμολογία;Ψήφοι\nΣΠΙΤΙ;4,5;1.200\n", (4.5, 1200, None)),
        ("id,rating\nhome,4.5/5\n", (4.5, None, None)),
        ("id,title,rating\n1,Home,4.5\n", (4.5, None, None)),
        ("Date,Name,Year,Letterboxd URI,Rating\n2026-11-05,Home,2026,u,4.5\n", (4.5, None, None)),
        ("Const,Your Rating,Title,IMDb Rating,Num Votes\ntt01,9,Home,7.1,350\n", (7.1, 350, None)),
        ("film,stars\nHome,★★★★½\nHome,3.5\nhome,1\n", (3, 3, None)),
        ("film,average,votes\nHome,5,30\nHome,1,10\n", (4, 40, None)),
    ],
)
def test_tables_of_ratings(event, file, content, expected):
    import_ratings(event, file(content))
    assert ratings() == {"home": expected}


def test_doubtful_rows_are_reported_and_other_ratings_stay(event, file):
    import_ratings(event, file("title,rating\nHome,4\n"))
    upload = import_ratings(event, file("title,year,rating\nCapital,1999,2\nCapital,,3\nHome,,about 4\nTotal,,9\n"))
    assert ratings() == {"home": (4, None, None), "2": (2, None, None)}
    reasons = [(row.line, row.reason) for row in upload.skipped_rows]
    assert reasons == [(3, SEVERAL_MATCHES), (4, NOT_A_NUMBER), (5, NOT_IN_CATALOGUE)]


def test_a_table_that_rates_nothing_is_refused(event, file):
    with pytest.raises(InputError, match=r"rates nothing in the catalogue.*“Elsewhere”"):
        import_ratings(event, file("title,rating\nElsewhere,4\n"))
