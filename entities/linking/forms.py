"""The ways in which people write the catalogue's names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from itertools import accumulate, chain
from typing import NamedTuple

from entities.linking.base import EntityRecord
from entities.linking.frequency import COMMON_WORD, EVERYDAY_WORD, FUNCTION_WORD, word_frequency
from entities.linking.vocabulary import ARTICLES, CONJUNCTIONS, NAME_SUFFIXES, PERSON_KINDS, WORK_KINDS
from entities.linking.words import plain_words, split_at_capitals

_LONGEST_PART = 4  # words


class Shape(IntEnum):
    FULL = auto()
    ALIAS = auto()
    TRUSTED = auto()  # an alias that an organiser added
    VARIANT = auto()  # without its article or middle name, or with the surname first
    OPENING = auto()  # the first words of a title
    PART = auto()
    SURNAME = auto()
    FIRST_NAME = auto()
    INITIALS = auto()
    CLIPPED = auto()  # cut short inside a word


WHOLE_NAMES = frozenset({Shape.FULL, Shape.ALIAS, Shape.TRUSTED})


@dataclass(eq=False, slots=True)
class Subject:
    """What a name can mean: an entity, or a person whom the catalogue only credits and who has no `entity`."""

    entity: EntityRecord | None
    is_person: bool
    is_work: bool = False
    words: tuple[str, ...] = ()
    related: tuple[Subject, ...] = ()  # a work's people, or a person's works
    directed: tuple[Subject, ...] = ()


class Form(NamedTuple):
    subject: Subject
    shape: Shape
    words: tuple[str, ...]


class Forms:
    """Every form of every name, by its letters without spaces, so that "Kon Tiki", "KonTiki" and #kontiki agree."""

    def __init__(self, catalogue: Sequence[EntityRecord]) -> None:
        self.by_letters: defaultdict[str, list[Form]] = defaultdict(list)
        self.beginnings: set[str] = set()  # letters that a further word may turn into a form
        self.words: set[str] = set()
        self._people: dict[str, Subject] = {}
        self.entities = [self._add_entity(entity) for entity in catalogue]
        for work, entity in zip(self.entities, catalogue, strict=True):
            self._add_credits(work, entity)

    def _add_entity(self, entity: EntityRecord) -> Subject:
        kind = entity.kind.lower()
        subject = Subject(entity, kind in PERSON_KINDS, kind in WORK_KINDS or bool(entity.directors))
        for shape, aliases in ((Shape.TRUSTED, entity.added_aliases), (Shape.ALIAS, entity.aliases)):
            for words in filter(None, map(plain_words, aliases)):
                self._add(subject, shape, words)
                self.words.update(words)
        for title in entity.titles.values():
            if words := plain_words(title):
                subject.words += tuple(words)
                self._add(subject, Shape.FULL, words)
                for shape, part in (_person_forms if subject.is_person else _title_forms)(title, words):
                    self._add(subject, shape, part)
                self.words.update(words, ["".join(words)])  # run together, so that a hashtag can be misspelt too
                if subject.is_person:
                    self._people["".join(words)] = subject
        return subject

    def _add_credits(self, work: Subject, entity: EntityRecord) -> None:
        for credits in (entity.directors, entity.cast):
            # Columns in two languages list the same people in the same order.
            columns = list(credits.values())
            is_parallel = len(set(map(len, columns))) == 1
            for names in zip(*columns, strict=True) if is_parallel else zip(chain(*columns)):
                person = self._credited(names)
                if person not in work.related:
                    work.related += (person,)
                    person.related += (work,)
                if credits is entity.directors:
                    person.directed += (work,)

    def _credited(self, names: Sequence[str]) -> Subject:
        """Someone who is only credited is known by full name and surname: too many are for the looser forms."""
        spellings = {"".join(words): words for words in map(plain_words, names) if words}
        known = [self._people[letters] for letters in spellings if letters in self._people]
        person = known[0] if known else Subject(None, is_person=True)
        for letters, words in spellings.items():
            if letters not in self._people:
                self._people[letters] = person
                person.words += tuple(words)
                self._add(person, Shape.FULL, words)
                for surname in _surnames(words):
                    self._add(person, Shape.SURNAME, surname)
                self.words.update(words[1:])
        return person

    def _add(self, subject: Subject, shape: Shape, words: Sequence[str]) -> None:
        if len(words) > 1:
            self.beginnings.update(accumulate(words[:-1]))
        self.by_letters["".join(words)].append(Form(subject, shape, tuple(words)))


def _without_suffix(words: list[str]) -> list[str]:
    return words[:-1] if words[-1] in NAME_SUFFIXES else words


def _surnames(words: list[str]) -> list[list[str]]:
    core = _without_suffix(words)
    return [core[start:] for start in range(1, len(core)) if len(core[-1]) > 1]


def _person_forms(name: str, words: list[str]) -> Iterator[tuple[Shape, list[str]]]:
    core = _without_suffix(words)
    if len(core) < 2:
        return
    for surname in _surnames(words):
        yield Shape.SURNAME, surname
    yield Shape.FIRST_NAME, core[:1]
    yield Shape.VARIANT, [core[-1], *core[:-1]]
    if len(split := split_at_capitals(name)) > len(words):
        yield Shape.FULL, split
        yield Shape.SURNAME, split[1:]
    if len(words) > 2:
        yield Shape.OPENING, words[:2]
        yield Shape.INITIALS, ["".join(word[0] for word in words)]
    if len(core) > 2:
        yield Shape.VARIANT, [core[0], core[-1]]
        yield Shape.PART, core[1:2]
    for letters in (2, 3):
        yield Shape.CLIPPED, [core[0][0], core[-1][:letters]]
    if len(core[0]) > 5:
        yield Shape.CLIPPED, [core[0][:3]]


def _title_forms(title: str, words: list[str]) -> Iterator[tuple[Shape, list[str]]]:
    if len(words) < 2:
        return
    if len(joined := [word for word in words if word not in CONJUNCTIONS]) not in (0, len(words)):
        yield Shape.FULL, joined
    if "&" in title:
        yield Shape.FULL, plain_words(title.replace("&", " and "))
    core = words[1:] if words[0] in ARTICLES else words
    if core is not words:
        yield Shape.VARIANT, core
    if len(words) > 2:
        yield Shape.INITIALS, ["".join(word[0] for word in words)]
    if len(words) == 2 and len(words[1]) > 6:
        yield Shape.CLIPPED, [words[0], words[1][:3]]
    if len(words) == 2 and len(words[0]) > 6:
        yield Shape.CLIPPED, [words[0][:3], words[1]]
    yield from _title_parts(core)


def _title_parts(words: list[str]) -> Iterator[tuple[Shape, list[str]]]:
    """Runs that start and end on a telling word. A word alone must be unusual, the more so if it is not the first."""
    frequencies = [word_frequency(word, "en") for word in words]
    telling = [n for n, word in enumerate(words) if word not in ARTICLES and frequencies[n] < FUNCTION_WORD]
    for last in telling:
        if last < len(words) - 1 and (last > 0 or frequencies[0] < COMMON_WORD):
            yield Shape.OPENING, words[: last + 1]
        for first in telling:
            if first > 0 and (
                0 < last - first < _LONGEST_PART or (first == last and frequencies[last] < EVERYDAY_WORD)
            ):
                yield Shape.PART, words[first : last + 1]
