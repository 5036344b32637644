"""How a name is written where it was spotted: its capitals, quotation marks and neighbours."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from entities.linking.frequency import FUNCTION_WORD, UNUSUAL_WORD, word_frequency
from entities.linking.spelling import Spelling
from entities.linking.spotting import Spot, Spotter, Tag, Token
from entities.linking.vocabulary import ARTICLES, UNINFLECTED_LANGUAGES, WORK_WORDS
from entities.linking.words import gaps_and_tokens, plain
from monitoring.text.prepared import PreparedText

_MID_SENTENCE_WORD = re.compile(r"[a-zß-žά-ώа-џ] (?=(\w+))")
_SENTENCE_BREAK = re.compile(r"[^\s,&+/(=]|\n")
_PHRASE_BREAK = re.compile(r"[.!?,;|\n]")
_OPENING_QUOTES = tuple("\"'«“‘„»‹「『《*_")
_CLOSING_QUOTE = re.compile(r"[.,!?]?[\"'»”’“«›」』》*_]")
_APOSTROPHES = ("'", "’")


class Case(IntEnum):
    CAPITAL = auto()  # where nothing else calls for one
    UNCLEAR = auto()  # at the start of a sentence, in a headline or tag, or in a script without capitals
    CARELESS = auto()  # lower case, from someone who writes no capitals
    LOWER = auto()


class Look(NamedTuple):
    """All that is known of a spot without reading the rest of the text. Many spots share one."""

    letters: str
    spelling: Spelling
    written: tuple[str, ...]
    language: str
    tag: Tag | None
    case: Case
    is_quoted: bool = False
    is_broken: bool = False  # by punctuation
    name_before: str = ""  # a neighbour that would make it part of some longer name
    name_after: str = ""


class Sighting(NamedTuple):
    first: int
    last: int
    span: tuple[int, int]
    look: Look


@dataclass(slots=True)
class Reading:
    """A text's tokens, and the sightings among them."""

    tokens: Sequence[Token]
    sightings: Sequence[Sighting]


class Capitals:
    """How often this event's audience writes each word with a capital, and without, in the middle of a sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self.capital: Counter[str] = Counter()
        self.lower: Counter[str] = Counter()
        for word, count in Counter(_MID_SENTENCE_WORD.findall("\n".join(texts))).items():
            if not word.isupper():
                (self.capital if word[0].isupper() else self.lower)[plain(word)] += count

    def share(self, word: str, guess: float) -> float:
        capital = self.capital.get(word, 0)
        return (capital + guess) / (capital + self.lower.get(word, 0) + 1)


def read(text: PreparedText, spotter: Spotter, capitals: Capitals) -> Reading:
    pieces = gaps_and_tokens(text.text)
    tokens = list(map(spotter.token, pieces[1::2]))
    spots = [
        spot
        for spot in spotter.spots(tokens)
        if spot.tag
        or not tokens[spot.last].is_lower
        or not spotter.is_grammar(spot.letters, spot.written, text.language)
    ]
    if not spots:
        return Reading((), ())
    page = _Page(text.language, pieces, tokens, spots, capitals)
    ends = list(accumulate(map(len, pieces)))
    return Reading(
        tokens,
        [
            Sighting(spot.first, spot.last, (ends[2 * spot.first], ends[2 * spot.last + 1]), page.look(spot))
            for spot in spots
            if page.allows(spot)
        ],
    )


class _Page:
    """The typography of one text. `gaps[n]` comes before token n."""

    def __init__(
        self, language: str, pieces: list[str], tokens: list[Token], spots: list[Spot], capitals: Capitals
    ) -> None:
        self.language = language
        self.written = pieces[1::2]
        self.gaps = pieces[::2]
        self.tokens = tokens
        self.spots = spots
        self.capitals = capitals

    def allows(self, spot: Spot) -> bool:
        first, after = spot.first, spot.last + 1
        if spot.spelling is Spelling.INFLECTED and self.language in UNINFLECTED_LANGUAGES and spot.letters.isascii():
            return False
        if spot.tag:
            # "RT @name" and "via @name" say who wrote something, not what it is about.
            is_credit = first and self.written[first][0] == "@" and self.tokens[first - 1].plain in ("rt", "via")
            return not is_credit
        return not (self.gaps[after] in _APOSTROPHES and self.written[after : after + 1] in (["t"], ["T"]))

    def look(self, spot: Spot) -> Look:
        first, last = spot.first, spot.last
        # Where names are inflected, one more letter at the end is grammar rather than a slip.
        is_ending = self.language not in UNINFLECTED_LANGUAGES and "".join(spot.written).startswith(spot.letters[:-1])
        spelling = Spelling.INFLECTED if spot.spelling is Spelling.MISSPELT and is_ending else spot.spelling
        if spot.tag:
            return Look(spot.letters, spelling, spot.written, self.language, spot.tag, Case.UNCLEAR)
        if first == last and self.tokens[first].is_lower and self.tokens[first].is_everyday:
            # The commonest kind by far, and its neighbours would add nothing.
            case, is_quoted = self._lower_case, self._is_quoted(first, last)
            return Look(spot.letters, spelling, spot.written, self.language, None, case, is_quoted)
        return Look(
            spot.letters,
            spelling,
            spot.written,
            self.language,
            None,
            self._case(first, last),
            self._is_quoted(first, last),
            last > first and bool(_PHRASE_BREAK.search("".join(self.gaps[first + 1 : last + 1]))),
            self._name_at(first - 1, self.gaps[first], self.tokens[first]),
            self._name_at(last + 1, self.gaps[last + 1], self.tokens[last]),
        )

    @cached_property
    def _is_headline(self) -> bool:
        """Whether even the everyday words have capitals."""
        everyday = [token.is_capital for token in self.tokens[1:] if token.is_everyday]
        return sum(everyday) > max(1, 0.6 * len(everyday))

    @cached_property
    def _in_other_names(self) -> set[int]:
        """Places taken by a name of several words, as when a title follows its star with no comma between."""
        exact = (spot for spot in self.spots if spot.last > spot.first and spot.spelling is Spelling.EXACT)
        return {place for spot in exact for place in (spot.first, spot.last)}

    @cached_property
    def _lower_case(self) -> Case:
        return Case.LOWER if any(token.is_capital for token in self.tokens) else Case.CARELESS

    def _starts_sentence(self, n: int) -> bool:
        return (
            n == 0 or self.tokens[n - 1].is_tag or (self.gaps[n] != " " and bool(_SENTENCE_BREAK.search(self.gaps[n])))
        )

    def _case(self, first: int, last: int) -> Case:
        # German gives every noun a capital, and a title's last word is usually one.
        telling = range(first + self._starts_sentence(first), last + (self.language != "de"))
        if any(self.tokens[n].is_capital for n in telling):
            is_stressed = first == last and self.written[first].isupper() and self.tokens[first].is_everyday
            return Case.UNCLEAR if is_stressed or self._is_headline else Case.CAPITAL
        if not any(token.is_lower for token in self.tokens[first : last + 1]):
            return Case.UNCLEAR
        if self.tokens[first].is_capital:
            # Most languages capitalise only a title's first word; English does so only for an ordinary phrase.
            is_doubtful = self.language == "en" or (last == first + 1 and self.tokens[first].plain in ARTICLES)
            return Case.CARELESS if is_doubtful else Case.UNCLEAR
        return self._lower_case

    def _is_quoted(self, first: int, last: int) -> bool:
        if not _CLOSING_QUOTE.match(self.gaps[last + 1]):
            return False
        after_article = first > 0 and self.gaps[first] == " " and self.tokens[first - 1].plain in ARTICLES
        return self.gaps[first - after_article].endswith(_OPENING_QUOTES)

    def _name_at(self, n: int, gap: str, own: Token) -> str:
        """The neighbouring word, if it looks like more of the same name."""
        if gap not in (" ", "-") or not 0 <= n < len(self.tokens):
            return ""
        token = self.tokens[n]
        if token.is_tag or token.is_capital != own.is_capital or len(token.plain) < 2 or token.plain in WORK_WORDS:
            return ""
        frequency = word_frequency(token.plain, self.language)
        if frequency > FUNCTION_WORD or n in self._in_other_names:
            return ""
        if token.is_capital and not self._starts_sentence(n) and not self._is_headline:
            guess, needed = 1.0, 0.15
        else:
            guess, needed = float(token.is_capital and frequency < UNUSUAL_WORD), 0.7
        return token.plain if self.capitals.share(token.plain, guess) > needed else ""
