import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from monitoring.sources.matching import KeywordMatcher, split_keywords


@pytest.mark.parametrize(
    ("keyword", "text", "matches"),
    [
        ("fest", "Off to the FEST!", True),
        ("fest", "Off to #fest", True),
        ("fest", "Off to the festival", False),
        ("fest", "See https://example.org/fest or @fest", False),
        ("#fest", "(#Fest)", True),
        ("#fest", "Off to the fest", False),
        ("#fest", "#fest26 #fest_ival", False),
        ("Varda", "Varda’s last film", True),
        ("θερμαϊκός", "Ο ΘΕΡΜΑΙΚΟΣ", True),
        ("Almodovar", unicodedata.normalize("NFD", "Almodóvar"), True),
        ("red carpet", "On the red\ncarpet", True),
        ("red carpet", "The carpet is red", False),
        ("@fest.example.org", "Thanks, @Fest.example.org.", True),
        ("@fest", "Thanks, @fest.example.org", False),
        ("映画祭", "今日は映画祭です", True),
        ("c++ (a", "c a", True),
    ],
)
def test_whole_words_hashtags_and_accounts(keyword, text, matches):
    assert KeywordMatcher([keyword]).match(text) == (keyword if matches else None)


def test_an_account_matches_its_own_posts_but_a_word_does_not_match_the_author():
    assert KeywordMatcher(["@Fest"]).match("Doors at six", author="fest") == "@Fest"
    assert KeywordMatcher(["fest"]).match("Doors at six", author="fest") is None


def test_a_pair_needs_both_words_and_yields_to_a_typed_keyword():
    matcher = KeywordMatcher(["#fest"], [("projector", "apollon")])
    texts = ["Apollon projector", "Apollon projector #fest", "A projector"]
    assert list(map(matcher.match, texts)) == ["projector + apollon", "#fest", None]


def test_nothing_matches_without_a_usable_keyword():
    assert KeywordMatcher(["", "#", "?!"]).match("# ?! anything") is None


def test_keywords_are_split_as_people_type_them():
    assert split_keywords("#a #b, red  carpet;\n@c #a, d + #e") == ["#a", "#b", "red carpet", "@c", "d + #e"]


@given(st.text("abcéüñαβγάς", min_size=1), st.text())
def test_a_word_is_found_in_any_case_among_any_text(word, noise):
    assert KeywordMatcher([word]).match(f"{noise} {word.upper()} {noise}") == word
