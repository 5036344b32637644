import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from monitoring.text.cleaning import clean, fold, hashtags
from monitoring.text.greeklish import to_greeklish
from monitoring.text.prepared import prepare
from monitoring.text.tfidf import TfIdf


@pytest.mark.parametrize(
    ("text", "folded"),
    [("Les Misérables", "les miserables"), ("ΟΔΟΣ οδός", "οδοσ οδοσ"), ("𝐁𝐨𝐥𝐝 İz", "bold iz"), ("Мой が", "мой が")],
)
def test_folding_levels_case_and_accents(text, folded):
    assert fold(text) == folded


@given(st.text())
def test_folding_keeps_spans_and_is_final(text):
    assert len(fold(text)) == len(text)
    assert fold(fold(text)) == fold(text)


@given(st.text())
def test_any_text_can_be_prepared(text):
    prepared = prepare(text)
    assert len(prepared.language) in (2, 3)
    assert len(prepared.terms) == len(prepared.content_words)


def test_cleaning_keeps_only_the_authors_words():
    assert clean("RT @ann.bsky.social: ART at a@b.gr https://example.org/#x").split() == [":", "ART", "at", "a@b.gr"]
    assert hashtags("#1 #Fest26 a#b https://example.org/#top #ταινία") == ["Fest26", "ταινία"]


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("The queue for tickets goes right around the building", "en"),
        ("Είδα το Everything We Remember, υπέροχο", "el"),
        ("den mou arese katholou kai efyga sto dialeimma", "el"),
        ("Quelqu'un va voir le film de ce soir avec nous ?", "fr"),
        ("🎬 https://example.org", "und"),
    ],
)
def test_language(text, language):
    assert prepare(text).language == language


def test_terms_are_stems_without_stop_words():
    assert prepare("The screenings weren't starting at 19:30", ["en"]).terms == ["screen", "start", "19:30"]
    assert prepare("Οι ταινίες και η ΤΑΙΝΙΑ").terms == ["ταιν", "ταιν"]


def test_greeklish():
    assert to_greeklish("Δρόμος του Ψαρά") == "dromos tou psara"


def test_tfidf_follows_equations_1_to_3():
    model = TfIdf([["salt", "road"], ["salt"]], boosted={"road"}, boost=2)
    road, salt = model.vectors([["salt", "salt", "road"]]).toarray()[0]
    assert road / salt == pytest.approx((1 + math.log(2)) * 2 / 2)
    assert road**2 + salt**2 == pytest.approx(1)
    assert TfIdf([["salt", "road"]], ngrams=2).features == ["road", "salt", "salt road"]
    assert TfIdf([[]]).vectors([["salt"]]).nnz == 0
