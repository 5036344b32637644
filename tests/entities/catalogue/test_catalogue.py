import pytest

from analytics.models import Analysis, Queue
from analytics.truth.labels import Labels
from analytics.truth.recording import record
from entities.catalogue import check_catalogue, import_catalogue
from entities.catalogue.reading import NO_TITLE, NOT_SELECTED, REPEATED, SAME_ID
from entities.catalogue.saving import save_catalogue
from entities.linking.base import EntityRecord
from monitoring.errors import InputError
from monitoring.models import Import, Stale


def test_every_column(file):
    catalogue = check_catalogue(
        file(
            "Our programme\n\nID;Kind;Title;Title (Greek);Original title;"
            "Aliases;Director;director_el;Cast;Synopsis;Year;E-mail\n"
            'f1;Film;Home;Σπίτι;Heim;"HOME26; Home, Again";Ana Reel;'
            "Άννα Ριλ;Bo Lee, Cy Ng;A flat.;2026;ana@example.org\n"
        )
    )
    assert catalogue.entities == [
        EntityRecord(
            "f1",
            {"": "Home", "el": "Σπίτι"},
            aliases=["HOME26", "Home, Again", "Heim"],
            directors={"": ["Ana Reel"], "el": ["Άννα Ριλ"]},
            cast={"": ["Bo Lee", "Cy Ng"]},
            descriptions={"": "A flat."},
            properties={"Year": "2026"},
        )
    ]


def test_a_list_of_titles_alone(file):
    catalogue = check_catalogue(file('Τίτλος\nΤο Σπίτι\n"Love, Again"\n1997\n?\nNone\n'))
    assert [entity.key for entity in catalogue.entities] == ["το-σπιτι", "love-again", "1997", "?", "none"]


def test_screenings_of_one_film_are_one_entity_and_a_remake_is_another(file):
    catalogue = check_catalogue(
        file("id,title,year,hall\n,Home,2026,A\n,HOME,2026,B\n,Home,1999,A\n,,2000,A\nx,One,,\nx,Two,,\n")
    )
    assert [entity.key for entity in catalogue.entities] == ["home", "home-2", "x"]
    assert [(row.line, row.reason) for row in catalogue.skipped] == [(3, REPEATED), (5, NO_TITLE), (7, SAME_ID)]


def test_filmfreeway_gives_selected_films_and_nothing_about_their_submitters(file):
    catalogue = check_catalogue(
        file(
            "First Name,Country,Project Title,Directors,Judging Status,Submission Password,Submission Notes,Duration\n"
            "Ana,Peru,Home,Ana Reel,Selected,hunter2,Too long?,01:30:00\nBo,Chad,Away,Bo Lee,Not Selected,x,,\n"
        )
    )
    assert catalogue.entities == [
        EntityRecord(
            "home", {"": "Home"}, aliases=[], directors={"": ["Ana Reel"]}, properties={"Duration": "01:30:00"}
        )
    ]
    assert [row.reason for row in catalogue.skipped] == [NOT_SELECTED]


@pytest.mark.parametrize(
    ("content", "key"),
    [
        (
            "Letterboxd list export v7,,,,\nDate,Name,Tags,URL,Description\n2026-01-01,My list,,u,Mine\n,,,,\n"
            "Position,Name,Year,URL,Description\n1,Home,2026,u,My note\n",
            "home",
        ),
        ("Position,Const,Description,Title,URL,Title Type,Year\n1,tt01,My note,Home,u,Movie,2026\n", "tt01"),
    ],
    ids=["Letterboxd", "IMDb"],
)
def test_lists(file, content, key):
    assert check_catalogue(file(content)).entities == [
        EntityRecord(key, {"": "Home"}, aliases=[], properties={"Year": "2026", "URL": "u"})
    ]


@pytest.mark.parametrize(
    ("content", "message"), [("a,b\n1,2\n", "no title column among a, b"), ("title\n", "no titles")]
)
def test_a_bad_catalogue_changes_nothing(event, add_film, file, content, message):
    add_film("Home")
    with pytest.raises(InputError, match=rf"^table\.csv: .*{message}"):
        import_catalogue(event, file(content))
    assert event.entities.count() == 1


@pytest.mark.parametrize(
    ("second", "stale"),
    [
        ("h,Home\nc,Capital", 0),
        ("h,Home Again\nc,Capital", Stale.LINKS),
        ("h,Home\nc,Capital\nn,New", Stale.LINKS),
        ("h,Home", Stale.LINKS | Stale.SENTIMENT),
    ],
)
def test_a_second_catalogue_redoes_only_what_it_must(event, add_posts, file, second, stale):
    add_posts("Home was lovely")
    import_catalogue(event, file("id,title\nh,Home\nc,Capital"))
    event.entities.update(added_aliases=["spiti"], blocked=["go home"])
    event.texts.mark_fresh(Stale.ALL)
    before = event.entities.get(key="h")

    import_catalogue(event, file(f"id,title\n{second}"))
    assert {f"{entity.key},{entity.title}" for entity in event.entities.all()} == set(second.split("\n"))
    after = event.entities.get(key="h")
    assert (after.pk, after.added_aliases, after.blocked) == (before.pk, ["spiti"], ["go home"])
    assert event.texts.get().stale == stale


@pytest.mark.parametrize(
    ("first", "second", "key"),
    [
        ("id,title\n1,Home\n2,Capital", "id,title\n1,Capital\n2,Home", "2"),
        ("id,title\n1,Home\n2,Capital", "id,title\n1,Away\n2,Capital\n3,Home", "3"),
        ("id,title\n1,Capital\n2,Home", "id,title\n1,Home", "1"),
        ("title\nHome", "id,title,director\nf7,Home,Ana Reel", "f7"),
        ("title,year\nHome,2026\nHome,1999", "title,year\nHome,1999\nHome,2026", "home-2"),
        ("id,title,year\nh,Home,2026", "id,title,year\nr,Home,1999\nh,Home Again,2026", "h"),
    ],
)
def test_edits_and_labels_stay_with_their_film_whatever_its_new_id(event, add_posts, member, file, first, second, key):
    import_catalogue(event, file(first))
    home = event.entities.filter(title="Home").earliest("pk")
    event.entities.filter(pk=home.pk).update(added_aliases=["spiti"])
    [card] = add_posts({"text": "Loved it", "about": home.key})
    record(event, member(), Queue.RANDOM, card, Labels("positive", (home.key,), {home.key: "positive"}))
    Analysis.objects.create(event=event, adaptation={"linking": {"aliases": {home.key: ["hm"]}}})

    import_catalogue(event, file(second))
    assert {entity.key: entity.pk for entity in event.entities.all() if entity.added_aliases} == {key: home.pk}
    assert list(event.verdicts.values_list("entities", "toward")) == [([key], {key: "positive"})]
    assert event.texts.get().about == key
    assert Analysis.objects.get().adaptation == {"linking": {"aliases": {key: ["hm"]}}}


def test_an_entry_that_is_kept_gives_way_when_another_takes_its_id(event, file):
    import_catalogue(event, file("id,title\n1,Capital\n2,Home"))
    save_catalogue(Import(event=event), check_catalogue(file("id,title\n1,Home")), removes_absent=False)
    assert dict(event.entities.values_list("key", "title")) == {"1": "Home", "capital": "Capital"}
