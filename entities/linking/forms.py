"""The ways in which people write the catalogue's names."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import accumulate, chain
from typing import NamedTuple

from entities.linking.base import EntityRecord
from entities.linking.frequency import FUNCTION_WORD, word_frequency
from entities.linking.vocabulary import ARTICLES, CONJUNCTIONS, NAME_SUFFIXES, PERSON_KINDS, WORK_KINDS
from entities.linking.words import plain_words, split_at_capitals

_LONGEST_PART = 4  # words


class Shape(Enum):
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
    related: list["Subject"] = field(default_factory=list)  # a work's people, or a person's works
    directed: tuple["Subject", ...] = ()


class Form(NamedTuple):
    subject: Subject
    shape: Shape
    words: Sequence[str]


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
        for alias in entity.added_aliases:
            self._add(subject, Shape.TRUSTED, plain_words(alias))
        for title in entity.titles.values():
            self._add_name(subject, title)
            self.words.add("".join(plain_words(title)))  # so that a hashtag can be misspelt too
        for alias in entity.aliases:
            self._add(subject, Shape.ALIAS, plain_words(alias))
        self.words.update(subject.words)
        return subject

    def _add_credits(self, work: Subject, entity: EntityRecord) -> None:
        for credits in (entity.directors, entity.cast):
            # Columns in two languages list the same people in the same order.
            columns = list(credits.values())
            is_parallel = len(set(map(len, columns))) == 1
            for names in zip(*columns, strict=True) if is_parallel else ((name,) for name in chain(*columns)):
                person = self._person(names)
                if person not in work.related:
                    work.related.append(person)
                    person.related.append(work)
                if credits is entity.directors:
                    person.directed += (work,)

    def _person(self, names: Sequence[str]) -> Subject:
        known = [self._people.get("".join(plain_words(name))) for name in names]
        person = next(filter(None, known), None) or Subject(None, is_person=True)
        for name, subject in zip(names, known, strict=True):
            if subject is None:
                self._add_name(person, name)
        return person

    def _add_name(self, subject: Subject, name: str) -> None:
        words = plain_words(name)
        if not words:
            return
        subject.words += tuple(words)
        self._add(subject, Shape.FULL, words)
        if subject.is_person:
            self._people["".join(words)] = subject
        for shape, part in _person_forms(name, words, subject) if subject.is_person else _title_forms(name, words):
            self._add(subject, shape, part)

    def _add(self, subject: Subject, shape: Shape, words: Sequence[str]) -> None:
        if not words:
            return
        if len(words) > 1:
            self.beginnings.update(accumulate(words[:-1]))
        if shape in WHOLE_NAMES:
            self.words.update(words)
        self.by_letters["".join(words)].append(Form(subject, shape, words))


def _person_forms(name: str, words: list[str], subject: Subject) -> Iterator[tuple[Shape, list[str]]]:
    core = words[:-1] if words[-1] in NAME_SUFFIXES else words
    if len(core) < 2:
        return
    for start in range(1, len(core)):
        if len(core[-1]) > 1:
            yield Shape.SURNAME, core[start:]
    if subject.entity is None:
        return  # someone who is only credited matters too little for the looser forms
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
    telling = [n for n, word in enumerate(core) if word not in ARTICLES and word_frequency(word, "en") < FUNCTION_WORD]
    for last in telling:
        if last < len(core) - 1:
            yield Shape.OPENING, core[: last + 1]
        for first in telling:
            if first > 0 and 0 <= last - first < _LONGEST_PART:
                yield Shape.PART, core[first : last + 1]
