import pytest

from analytics.reports.lettering import printable


@pytest.mark.parametrize("text", ["Ταινία ΐ Ώ", "Фильм", "فيلم رائع", "फ़िल्म", "🎬 👍🏽 ❤️ 🇬🇷 👨‍👩‍👧", "two\nlines"])
def test_what_the_fonts_have_is_kept(text):
    assert printable(text) == text


@pytest.mark.parametrize(
    ("text", "drawn"),
    [("𝐁𝐨𝐥𝐝", "Bold"), ("see 東京 物語 now", "see […] now"), ("a\x00\x1b\ud83d\U000f0000b\tc", "ab c")],
)
def test_nothing_else_becomes_a_box(text, drawn):
    assert printable(text) == drawn
