import pytest

from monitoring.readers.pasted import split_comments

INSTAGRAM = """maria.k's profile picture
maria.k
 2d
Loved it!
Best of the week
3 likesReply
View all 2 replies
nikos_88
Too long
1wReplySee translation
"""
LETTERBOXD = """Review by Ana Reel ★★★★½ 3

Quietly devastating.

 Like review 12 likes
★★ Watched by bo 06 Nov 2025
Not for me
"""


@pytest.mark.parametrize(
    ("pasted", "comments"),
    [
        ("Loved it!\r\nToo long\n\n", [("", "Loved it!"), ("", "Too long")]),
        ("Loved it!\nThe music too\n \nToo long", [("", "Loved it!\nThe music too"), ("", "Too long")]),
        ("Good\n" * 9 + "\nBad", [("", "Good")] * 9 + [("", "Bad")]),
        (INSTAGRAM, [("maria.k", "Loved it!\nBest of the week"), ("nikos_88", "Too long")]),
        (LETTERBOXD, [("Ana Reel", "Quietly devastating."), ("bo", "Not for me")]),
    ],
)
def test_comments_are_parted_and_lose_the_pages_furniture(pasted, comments):
    assert split_comments(pasted) == comments
