from analytics.neural.vocabulary import MAX_PIECES, MENTION
from analytics.sentiment.base import Passage
from analytics.sentiment.masking import MENTION_MARK, MOST_SAMPLES, mask, windows
from tests.analytics.sentiment.passages import about


def wording(masked):
    return " ".join(masked.text.replace(MENTION_MARK, "_").split())


def test_each_mention_becomes_one_piece():
    masked = mask(about("Salt Road beats #Tide and @Tide knows it", "Tide", "Salt Road"))
    assert wording(masked) == "_ beats _ and _ knows it"
    first, second, third = (place for place, piece in enumerate(masked.ids) if piece == MENTION)
    assert masked.mentions == [[second, third], [first]]


def test_overlapping_mentions_share_a_piece():
    masked = mask(Passage("Salt Road Two is on", "en", (((0, 9),), ((5, 13),))))
    assert (wording(masked), masked.mentions) == ("_ is on", [[0], [0]])


def test_a_mention_glued_to_a_link_survives_the_link():
    assert wording(mask(about("see https://example.org/Tide", "Tide"))) == "see _"


def test_a_post_cannot_forge_a_mention():
    assert MENTION not in mask(Passage(f"{MENTION_MARK} &#57344; &#xe000;", "en")).ids


def test_a_long_post_is_read_in_a_bounded_number_of_windows():
    masked = mask(about("Then we saw Tide again. " * 2000, "Tide"))
    found = windows(masked)
    on_post = [window for window in found if window.judges_post]
    assert len(found) == 2 * len(on_post) == 2 * MOST_SAMPLES
    assert (on_post[0].ids, on_post[-1].ids) == (masked.ids[:MAX_PIECES], masked.ids[-MAX_PIECES:])
    assert {window.ids[window.mentions[0][0]] for window in found if not window.judges_post} == {MENTION}
