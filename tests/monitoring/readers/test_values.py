import pytest

from monitoring.readers.markup import from_html
from monitoring.readers.values import addresses_in, count


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *((cell, 1234) for cell in (1234, 1234.0, "1,234", "1.234", "1\u202f234", "1.234e3", "1,234.00", "１２３４")),
        *(("1.2K", 1200), ("3,5 M", 3_500_000), ("12,0", 12), ("1e99", 2**31 - 1)),
        *((cell, None) for cell in ("", None, "n/a", "NaN", "inf", -3, "about 5", [1])),
    ],
)
def test_counts(cell, number):
    assert count(cell) == number


def test_links_in_text_lose_their_punctuation_and_cut_ones_are_none():
    text = "See (https://example.org/a?b=1), or http://example.org/b. More: https://example.org/lo…"
    assert addresses_in(text) == ("https://example.org/a?b=1", "http://example.org/b")


def test_html_blocks_part_words_and_inline_tags_do_not():
    html = (
        '<p>Q&amp;A<br/>at <a class="mention hashtag" href="https://m.example/tags/f">#<span>fest</span></a></p>'
        '<ul><li>one</li><li><a href="https://example.org/">two</a></li></ul><script>alert(1)</script><![odd]>'
    )
    assert from_html(html) == ("Q&A\nat #fest\n\none\n\ntwo", ("https://example.org/",))


def test_an_unclosed_tag_is_text():
    assert from_html("<p>a <b and <i>c</i> <3").text == "a <b and c <3"
