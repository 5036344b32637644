from math import log, sqrt

import pytest

from entities.linking.base import EntityRecord
from entities.linking.cosine import CosineLinker
from monitoring.text.prepared import PreparedText, prepare

CATALOGUE = [
    EntityRecord(
        "glaciers",
        {"en": "Paper Glaciers", "el": "Χάρτινοι Παγετώνες"},
        directors={"en": ["Ivo Zelenkai"]},
        descriptions={"en": "A cartographer walks north"},
    ),
    EntityRecord("ferry", {"en": "Ferry", "el": "Πλοίο"}),
]


def scores(text, **settings):
    post = prepare(text, ["en", "el"])
    [links] = CosineLinker(**{"threshold": 0} | settings).fit(CATALOGUE, [post]).link([post])
    return {link.entity: link.score for link in links}


def test_similarity_follows_the_papers_equations():
    # Three documents: the post and two films. "ferry" is in two of them and boosted; "late" is in one.
    ferry, late = (1 + log(3 / 2)) * 2, 1 + log(3)

    found = scores("late ferry", view="title", title_language="en", boost=2)

    assert found == {"ferry": pytest.approx(ferry / sqrt(ferry**2 + late**2))}


@pytest.mark.parametrize(
    ("text", "views"),
    [
        ("Οι παγετώνες ήταν υπέροχοι", {"titles", "rich", "all"}),
        ("The glaciers were lovely", {"title", "titles", "rich", "all"}),
        ("Zelenkai was lovely", {"rich", "all"}),
        ("The cartographer was lovely", {"all"}),
    ],
)
def test_each_view_sees_its_own_properties(text, views):
    assert {v for v in ("title", "titles", "rich", "all") if scores(text, view=v, title_language="en")} == views


def test_max_and_mean_combine_the_five_views():
    text = "Zelenkai and his glaciers"
    settings = [{"view": "title", "title_language": code} for code in ("en", "el")]
    settings += [{"view": view} for view in ("titles", "rich", "all")]
    each = [scores(text, **setting).get("glaciers", 0) for setting in settings]

    assert scores(text, view="max")["glaciers"] == pytest.approx(max(each))
    assert scores(text, view="mean")["glaciers"] == pytest.approx(sum(each) / 5)


def test_bigrams_reward_word_order():
    assert scores("paper glaciers") == scores("glaciers paper")
    assert scores("paper glaciers", ngrams=2)["glaciers"] > scores("glaciers paper", ngrams=2)["glaciers"]


def test_only_similarities_above_the_threshold_link():
    found = scores("ferry to the glaciers")

    assert set(found) == {"ferry", "glaciers"}
    assert set(scores("ferry to the glaciers", threshold=sum(found.values()) / 2)) == {"ferry"}


def test_spans_mark_the_shared_terms():
    post = PreparedText("@glaciers Paper thin, that glacier https://example.org/paper", "en")

    [[link]] = CosineLinker(threshold=0).fit(CATALOGUE, [post]).link([post])

    assert [post.text[start:end] for start, end in link.spans] == ["Paper", "glacier"]


def test_no_texts_and_no_words():
    linker = CosineLinker().fit(CATALOGUE, [])

    assert linker.link([]) == []
    assert linker.link([prepare("🎬")]) == [[]]
