from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from entities.linking.base import EntityRecord
from entities.linking.names import NameLinker
from entities.linking.reasons import Reason
from monitoring.text.prepared import PreparedText, prepare


def film(key, title, greek=None, director=None, cast=(), story=""):
    return EntityRecord(
        key,
        {"": title} | ({"el": greek} if greek else {}),
        directors={"": [director]} if director else {},
        cast={"": cast},
        descriptions={"": story},
    )


def person(key, name):
    return EntityRecord(key, {"": name}, "person")


CATALOGUE = [
    film("water", "Water", "Νερό", "Odile Marchetane", ["Brisa Holloran"]),
    film("deep-water", "Deep Water"),
    film("lighthouse", "The Lighthouse Keeper", "Ο Φύλακας του Φάρου", "Ivo Zelenkai", story="An island in a storm"),
    film("orchard", "Pears & Thunder", director="Ivo Zelenkai", story="Beekeepers inherit an orchard"),
    film("summer", "Le Dernier Été à Brévane"),
    film("arden", "Arden"),
    film("velmora", "Velmora Unbound"),
    person("brisa", "Brisa Holloran"),
    person("kowalska", "Marta Kowalska"),
    person("tomas", "Tomas Lee Quillard"),
    EntityRecord("rovers", {"": "Harwick Rovers"}, "team", aliases=["HRFC"]),
]


def links(text, catalogue=CATALOGUE, sample=(), **settings):
    text = text if isinstance(text, PreparedText) else prepare(text, ["en", "el"])
    return NameLinker(**settings).fit(catalogue, [prepare(post, ["en"]) for post in sample]).link([text])[0]


def keys(text, *arguments, **settings):
    return {link.entity for link in links(text, *arguments, **settings)}


def edited(key, **fields):
    return [replace(entity, **fields) if entity.key == key else entity for entity in CATALOGUE]


@pytest.mark.parametrize(
    ("text", "entity", "written", "reason"),
    [
        ("Loved The Lighthouse Keeper", "lighthouse", "The Lighthouse Keeper", Reason.NAME),
        ("Loved Le Dernier Ete a Brevane", "summer", "Le Dernier Ete a Brevane", Reason.NAME),
        (
            "Le Dernier E\u0301te\u0301 a\u0300 Brévane!",
            "summer",
            "Le Dernier E\u0301te\u0301 a\u0300 Brévane",
            Reason.NAME,
        ),
        ("Pears and Thunder was a riot", "orchard", "Pears and Thunder", Reason.NAME),
        ('Just out of "Water" and shaking', "water", "Water", Reason.QUOTED),
        ("Το τέλος του Φύλακα του Φάρου με διέλυσε", "lighthouse", "Φύλακα του Φάρου", Reason.INFLECTED),
        ("o fylakas tou farou einai poly kalos", "lighthouse", "o fylakas tou farou", Reason.GREEKLISH),
        ("Still thinking about Velmora", "velmora", "Velmora", Reason.SHORTENED),
        ("I adored The Lighthuose Keeper", "lighthouse", "The Lighthuose Keeper", Reason.MISSPELT),
        ("so good #thelighthousekeeper", "lighthouse", "#thelighthousekeeper", Reason.TAG),
        ("so good #ilovebrisaholloran", "brisa", "#ilovebrisaholloran", Reason.TAG),
        ("Thank you @RealBrisaHolloran", "brisa", "@RealBrisaHolloran", Reason.TAG),
        ("What a speech by Quillard", "tomas", "Quillard", Reason.SHORTENED),
        ("What a speech by TLQ", "tomas", "TLQ", Reason.INITIALS),
        ("Come on HRFC", "rovers", "HRFC", Reason.ALIAS),
        ("I hated Marchetane's film", "water", "Marchetane", Reason.THROUGH_PERSON),
        ("The new Marchetane is a bore", "water", "Marchetane", Reason.THROUGH_PERSON),
        ("Water, says Marchetane, took six years", "water", "Water", Reason.WITH_PEOPLE),
        (PreparedText("Rozmowa z Martą Kowalską", "pl"), "kowalska", "Martą Kowalską", Reason.NAME),
        (PreparedText("Wywiad z Quillardem", "pl"), "tomas", "Quillardem", Reason.INFLECTED),
    ],
)
def test_finds_a_name_as_people_write_it(text, entity, written, reason):
    [link] = links(text)

    content = getattr(text, "text", text)
    assert (link.entity, [content[start:end] for start, end in link.spans], link.reason) == (entity, [written], reason)


@pytest.mark.parametrize(
    "text",
    [
        "They charge three euros for water here",
        "Water is free at the bar",
        "We are in deep water now, I fear",
        "Drinks in the garden with the wardens",
        "An interview with Gregor Quillard",
        "Details at https://example.org/velmora-unbound",
        "Lovely day RT @brisaholloran: good morning",
        "Hello from @brisaholloranfanclub",
        "Marchetane has lost her luggage",
    ],
)
def test_leaves_other_uses_of_the_words_alone(text):
    assert keys(text) == set()


@pytest.mark.parametrize(
    ("title", "language", "meant", "not_meant"),
    [
        ("Der Garten", "de", "Gestern lief Der Garten", "Heute ist der Garten zu"),
        ("La Noche", "es", "Me encantó La Noche", "Qué frío por la noche"),
        ("Тихая гавань", "ru", "В «Тихой гавани» отличный финал", "Какая тихая ночь"),
        ("기생충", "ko", "기생충을 봤다", "기차를 봤다"),
        ("Mess", "en", "I enjoyed Mess a lot", "what a mess"),
    ],
)
def test_tells_a_title_from_ordinary_words_in_several_languages(title, language, meant, not_meant):
    catalogue = [film("ours", title)]

    assert keys(PreparedText(meant, language), catalogue) == {"ours"}
    assert keys(PreparedText(not_meant, language), catalogue) == set()


def test_a_title_inside_a_longer_one_does_not_count():
    assert keys("I preferred Deep Water to be honest") == {"deep-water"}


def test_a_remark_on_an_actor_is_not_about_her_film():
    assert keys("Brisa Holloran's dress is stunning") == {"brisa"}


@pytest.mark.parametrize(("about", "work"), [("the beekeepers", "orchard"), ("the storm", "lighthouse")])
def test_the_story_chooses_between_a_directors_films(about, work):
    assert keys(f"Zelenkai's film about {about} is dull") == {work}


def test_a_director_with_two_films_and_no_clue_links_neither():
    assert keys("Zelenkai's film is dull") == set()


@pytest.mark.parametrize("star", ["Nadia Ferrand", "Nadia Okonedu"])
def test_a_shared_first_name_goes_to_whom_the_event_talks_about(star):
    catalogue = [person(name, name) for name in ("Nadia Ferrand", "Nadia Okonedu")]

    assert keys("Go on Nadia!", catalogue, [f"{n} cheers for {star}" for n in range(20)]) == {star}


def test_a_first_name_that_the_event_gives_to_an_outsider_is_not_linked():
    catalogue = [person("ours", "Nadia Ferrand")]
    ours = [f"{n} cheers for Nadia Ferrand" for n in range(3)]
    theirs = [f"{n} cheers for Nadia Okonedu" for n in range(40)]

    assert keys("Go on Nadia!", catalogue, ours) == {"ours"}
    assert keys("Go on Nadia!", catalogue, ours + theirs) == set()


def test_posts_about_something_else_make_a_common_title_unlikely():
    catalogue = [film("finish", "Big Finish"), *(film(f"f{n}", f"Velmora {n}") for n in range(300))]
    race = [f"car number {n} goes into the pits" for n in range(2000)]
    festival = [f"a queue for Velmora {n % 300} on day {n}" for n in range(2000)]

    [at_the_race] = links("And now the Big Finish", catalogue, race, threshold=0)
    [at_the_festival] = links("And now the Big Finish", catalogue, festival, threshold=0)
    assert at_the_race.score < 0.5 < at_the_festival.score


def test_the_threshold_trades_recall_for_precision():
    assert keys("Water is free at the bar", threshold=0.05) == {"water"}
    assert keys("Still thinking about Velmora", threshold=1) == set()


def test_one_link_holds_every_span():
    [link] = links("Velmora Unbound, again. #VelmoraUnbound")

    assert link.spans == ((0, 15), (24, 39))


def test_an_added_alias_is_trusted_even_in_everyday_words():
    assert keys("the wet one was best") == set()
    assert keys("the wet one was best", edited("water", added_aliases=["wet one"])) == {"water"}


def test_a_blocked_phrase_removes_only_what_lies_inside_it():
    catalogue = edited("tomas", blocked=["quillard"])

    assert keys("What a speech by Quillard #Quillard", catalogue) == set()
    assert keys("What a speech by Tomas Lee Quillard", catalogue) == {"tomas"}
    assert keys("meet me at Velmora bar", edited("velmora", blocked=["Velmora Bar"])) == set()


def test_links_do_not_depend_on_the_other_texts_or_on_being_in_the_sample():
    posts = [prepare(text) for text in ("Brisa Holloran in Water", "Go on Brisa", "no water left")]
    linker = NameLinker().fit(CATALOGUE, posts)

    assert linker.link(posts) == [linker.link([prepare(post.text + " ")])[0] for post in posts]


PIECES = [
    "Water",
    "water",
    "Deep",
    "Brisa",
    "#Arden",
    "@HRFC",
    "Φάρου",
    "'s film",
    "&",
    " ",
    " ",
    "\n",
    "_",
    "#",
    "\u0301",
]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4)).map("".join), st.text(max_size=12))
def test_any_text_and_title_give_ordered_spans_inside_the_text(text, title):
    odd = [film("odd", title, director=title), person("odder", title), EntityRecord("word", {"": title}, "keyword")]
    found = links(PreparedText(text, "en"), [*CATALOGUE, *odd], threshold=0)

    assert len({link.entity for link in found}) == len(found)
    for link in found:
        assert 0 < link.score <= 1
        assert all(0 <= start < end <= len(text) for start, end in link.spans)
        assert all(before[1] <= after[0] for before, after in pairwise(link.spans))
