"""Split names, texts and hashtags into words, at the same places."""

import re
from collections.abc import Container
from math import log

from entities.linking.frequency import is_greek
from monitoring.text.cleaning import URL, fold
from monitoring.text.frequency import RAREST, everyday_frequency

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_MARKS = "\u0300-\u036f\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e"
_TOKEN = re.compile(rf"([#@]\w[\w{_MARKS}]*|[^\W_{_UNSPACED}]+(?:[{_MARKS}]+[^\W_{_UNSPACED}]*)*|[{_UNSPACED}])")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CASE_CHANGE = re.compile(r"_+|(?<=[a-zά-ώ])(?=[A-ZΆ-Ω])|(?<=[A-ZΆ-Ω])(?=[A-ZΆ-Ω][a-zά-ώ])|(?<=\d)(?=\D)|(?<=\D)(?=\d)")

_LONGEST_WORD = 14
_SHORTEST_COMPOUND = 5
_LONGEST_TAG = 60
_KNOWN_WORD = 1e-4  # as likely as a fairly common word
_STRAY_LETTER_COST = 12.0


def gaps_and_tokens(text: str) -> list[str]:
    """Pieces that add up to the text's length: gap, token, gap... A link is a gap; a hashtag or handle is a token."""
    if "/" in text or "www." in text:
        text = URL.sub(lambda match: "\n" * len(match[0]), text)
    return _TOKEN.split(text)


def plain(token: str) -> str:
    """Folded, without a tag's sign and without accents that were typed as characters of their own."""
    folded = fold(token.lstrip("#@")).replace("_", "")
    return folded if folded.isascii() else _ACCENTS.sub("", folded)


def plain_words(name: str) -> list[str]:
    if name.isascii() and name.replace(" ", "").isalnum():
        return name.lower().split()
    return [word for word in map(plain, _TOKEN.findall(name)) if word]


def split_at_capitals(token: str) -> list[str]:
    """#TeamNorth26 gives team, north, 26."""
    return plain_words(_CASE_CHANGE.sub(" ", token.lstrip("#@")))


def tag_words(tag: str, known: Container[str], language: str) -> list[str]:
    """The words that a hashtag or handle runs together. `known` words are preferred."""
    return [word for part in split_at_capitals(tag) for word in _likeliest_split(part, known, language)]


def _likeliest_split(letters: str, known: Container[str], language: str) -> list[str]:
    language = "el" if is_greek(letters) else "en" if language == "el" else language
    is_word = letters in known or letters.isdigit() or everyday_frequency(letters, language) > RAREST
    if is_word or not _SHORTEST_COMPOUND <= len(letters) <= _LONGEST_TAG:
        return [letters]
    best: list[tuple[float, list[str]]] = [(0.0, [])]
    for end in range(1, len(letters) + 1):
        cost, split = best[-1][0] + _STRAY_LETTER_COST, end - 1
        for start in range(max(0, end - _LONGEST_WORD), end):
            word = letters[start:end]
            frequency = max(everyday_frequency(word, language), _KNOWN_WORD * (word in known))
            if frequency > RAREST and (total := best[start][0] - log(frequency)) < cost:
                cost, split = total, start
        best.append((cost, [*best[split][1], letters[split:end]]))
    words = best[-1][1]
    # Any string can be cut into scraps; real words average more letters than that.
    return words if len(letters) >= 2.6 * len(words) else [letters]
