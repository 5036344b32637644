"""Settle what a text's sightings mean, in the light of each other and of the words around them."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from entities.linking.forms import WHOLE_NAMES, Form, Shape, Subject
from entities.linking.frequency import word_frequency
from entities.linking.odds import CERTAIN, Meaning, Usage
from entities.linking.reasons import Reason
from entities.linking.sightings import Case, Look, Reading, Sighting
from entities.linking.spelling import Spelling
from entities.linking.vocabulary import ARTICLES, DETERMINERS, NEW_WORDS, OF_WORDS, WORK_NOUNS, WORK_WORDS
from entities.linking.words import plain_words

# Factors on the odds, as in `odds`.
_RELATED_NAME = 30.0
_CALLED_A_WORK = 6.0
_TALK_OF_WORKS = 2.0
_LISTED_WITH_OTHERS = 3.0
_DESCRIPTION_WORD = 5.0
_AFTER_A_DETERMINER = 0.05
_TELLING_WORD = 5e-5
_ROOT = 5  # letters that a word shares with its other forms

_NEARBY_NAMES, _NEARBY_WORDS = 12, 25  # either side; they keep long posts cheap, and their far ends apart
_HOPELESS = 1e-3
_REMEMBERED = 100_000

# The odds that a person's name stands for their work, if that is talked about in at least this share of texts.
_TALKED_ABOUT = 1e-3
_AS_A_WORK = 5.0
_DIRECTOR_AMID_TALK_OF_WORKS = 2.0
_CAST_AMID_TALK_OF_WORKS = 0.7
_DIRECTOR_NAMED = 0.55
_ONLY_NAMED = 0.1

_SPELLING_REASONS = {
    Spelling.INFLECTED: Reason.INFLECTED,
    Spelling.TRANSLITERATED: Reason.GREEKLISH,
    Spelling.MISSPELT: Reason.MISSPELT,
}
_SHAPE_REASONS = {
    Shape.FULL: Reason.NAME,
    Shape.ALIAS: Reason.ALIAS,
    Shape.TRUSTED: Reason.ALIAS,
    Shape.INITIALS: Reason.INITIALS,
}


class Finding(NamedTuple):
    subject: Subject
    sighting: Sighting
    chance: float
    reason: Reason


class Context:
    def __init__(self, usage: Usage) -> None:
        self._usage = usage
        self._meanings: Callable[[Look], list[Meaning]] = lru_cache(_REMEMBERED)(self._likely_meanings)
        self._story: Callable[[Subject], set[str]] = lru_cache(_REMEMBERED)(_story_roots)

    def findings(self, reading: Reading) -> list[Finding]:
        weighed = [(sighting, found) for sighting in reading.sightings if (found := self._meanings(sighting.look))]
        findings = []
        for n, (sighting, meanings) in enumerate(weighed):
            if len(meanings) == 1 and meanings[0].odds > CERTAIN:
                form = meanings[0].form
                findings.append(Finding(form.subject, sighting, 1.0, _reason(sighting.look, form)))
            else:
                nearby = weighed[max(0, n - _NEARBY_NAMES) : n + _NEARBY_NAMES]
                others = {
                    best.form.subject for where, (best, *_) in nearby if best.odds > 1 and not _overlap(where, sighting)
                }
                findings += self._in_company(sighting, meanings, reading, others)
        if len(weighed) > 1:
            findings = _outermost(findings)
        return [*findings, *self._works_through_people(findings, reading)]

    def _likely_meanings(self, look: Look) -> list[Meaning]:
        meanings = [meaning for meaning in self._usage.meanings(look) if meaning.odds > _HOPELESS]
        return sorted(meanings, key=lambda meaning: -meaning.odds)

    def _in_company(
        self, sighting: Sighting, meanings: Sequence[Meaning], reading: Reading, others: set[Subject]
    ) -> Iterator[Finding]:
        """The meanings compete with each other, and with meaning nothing."""
        odds = [alone * self._support(form.subject, sighting, reading, others) for form, alone in meanings]
        total = 1 + sum(odds)
        for (form, alone), own in zip(meanings, odds, strict=True):
            is_helped = alone < 1 and form.subject.is_work and not others.isdisjoint(form.subject.related)
            reason = Reason.WITH_PEOPLE if is_helped else _reason(sighting.look, form)
            yield Finding(form.subject, sighting, own / total, reason)

    def _support(self, subject: Subject, sighting: Sighting, reading: Reading, others: set[Subject]) -> float:
        factor = _AFTER_A_DETERMINER if not subject.is_person and _follows_a_determiner(sighting, reading) else 1.0
        if sighting.look.case is Case.LOWER:
            return factor if others.isdisjoint(subject.related) else factor * _RELATED_NAME / 3
        if subject in others or not others.isdisjoint(subject.related):
            factor *= _RELATED_NAME
        else:
            peers = sum(other.entity is not None and other.is_person == subject.is_person for other in others)
            factor *= _LISTED_WITH_OTHERS ** min(2, peers)
        if subject.is_work:
            before, after = _around(sighting, reading)
            if not WORK_NOUNS.isdisjoint(before[-1:] + after[:1]):
                factor *= _CALLED_A_WORK
            elif not WORK_WORDS.isdisjoint(before + after):
                factor *= _TALK_OF_WORKS
            factor *= self._story_factor(subject, before + after)
        return factor

    def _story_factor(self, work: Subject, words: Sequence[str]) -> float:
        story = self._story(work)
        return _DESCRIPTION_WORD ** min(2, len(story.intersection(word[:_ROOT] for word in words))) if story else 1.0

    def _works_through_people(self, findings: Sequence[Finding], reading: Reading) -> Iterator[Finding]:
        """A work is meant by "the new X" or "X's film". Of several, the story's words or else its fame choose."""
        named = {finding.subject for finding in findings if finding.chance > 0.5}
        for person, sighting, chance, _ in findings:
            if person.is_person and person.related and chance > 0.5 and named.isdisjoint(person.related):
                before, after = _around(sighting, reading)
                works = person.directed or person.related
                stories = {work: self._story_factor(work, before + after) for work in works}
                weights = {work: self._usage.rate(work) * story**2 for work, story in stories.items()}
                work = max(works, key=weights.__getitem__)
                odds = _odds_of_a_work(person, before, after) * stories[work]
                odds *= min(1, self._usage.rate(work) / _TALKED_ABOUT) ** 0.5
                # The power lets a clear favourite through, but not one of two equals.
                chance *= odds / (1 + odds) * (weights[work] / sum(weights.values())) ** 0.75
                yield Finding(work, sighting, chance, Reason.THROUGH_PERSON)


def _odds_of_a_work(person: Subject, before: list[str], after: list[str]) -> float:
    if _is_spoken_of_as_a_work(before, after):
        return _AS_A_WORK
    # Someone with an entry of their own is talked about for their own sake.
    if person.entity:
        return _ONLY_NAMED
    if person.directed and before[-1:] == ["the"]:
        return _AS_A_WORK
    if not WORK_WORDS.isdisjoint(before + after):
        return _DIRECTOR_AMID_TALK_OF_WORKS if person.directed else _CAST_AMID_TALK_OF_WORKS
    return _DIRECTOR_NAMED if person.directed else _ONLY_NAMED


def _is_spoken_of_as_a_work(before: list[str], after: list[str]) -> bool:
    far, near = ["", "", *before][-2:]
    following, beyond = [*after, "", ""][:2]
    return (
        (following == "s" and (beyond in WORK_NOUNS or beyond in NEW_WORDS))  # X's film, X's latest
        or (near in OF_WORDS and (far in WORK_NOUNS or far in NEW_WORDS))  # a film by X
        or (far in ARTICLES and near in NEW_WORDS)  # the new X
        or (near == "the" and following in WORK_NOUNS)  # the X film
    )


def _around(sighting: Sighting, reading: Reading) -> tuple[list[str], list[str]]:
    """The nearby words before and after."""
    before = reading.tokens[max(0, sighting.first - _NEARBY_WORDS) : sighting.first]
    after = reading.tokens[sighting.last + 1 : sighting.last + 1 + _NEARBY_WORDS]
    return [token.plain for token in before], [token.plain for token in after]


def _follows_a_determiner(sighting: Sighting, reading: Reading) -> bool:
    """As in "a blur" or "my home", with nothing to mark the word as a name."""
    look = sighting.look
    is_marked = look.case is Case.CAPITAL or look.is_quoted or look.tag
    return not is_marked and sighting.first > 0 and reading.tokens[sighting.first - 1].plain in DETERMINERS


def _overlap(one: Sighting, other: Sighting) -> bool:
    return one.first <= other.last and other.first <= one.last


def _outermost(findings: list[Finding]) -> list[Finding]:
    """Where likely names overlap the longest stands, or else the likeliest. A hashtag may hold several."""
    taken: dict[int, Sighting] = {}
    kept = []
    for finding in sorted(findings, key=lambda f: (f.chance < 0.5, f.sighting.first - f.sighting.last, -f.chance)):
        sighting = finding.sighting
        places = range(sighting.first, sighting.last + 1)
        if sighting.look.tag or all(taken.get(place, sighting) is sighting for place in places):
            kept.append(finding)
            if finding.chance >= 0.5:
                taken.update(dict.fromkeys(places, sighting))
    return kept


def _story_roots(work: Subject) -> set[str]:
    words = plain_words(" ".join(work.entity.descriptions.values())) if work.entity else []
    telling = (word for word in words if word_frequency(word, "en") < _TELLING_WORD and word not in work.words)
    return {word[:_ROOT] for word in telling}


def _reason(look: Look, form: Form) -> Reason:
    if look.tag:
        return Reason.TAG
    if look.spelling is not Spelling.EXACT:
        return _SPELLING_REASONS[look.spelling]
    if look.is_quoted and form.shape in WHOLE_NAMES:
        return Reason.QUOTED
    return _SHAPE_REASONS.get(form.shape, Reason.SHORTENED)
