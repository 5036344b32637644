"""Learn from a linker's mistakes which phrases mean an entity, and which never do."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import dataclass

from entities.linking.base import Link
from monitoring.text.cleaning import URL, fold
from monitoring.text.frequency import everyday_frequency
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import WORD, is_stop_word

MIN_MISTAKES = 2  # one could be a slip of the annotator's
MIN_PRECISION = 0.8
LONGEST_ALIAS = 3  # words
EVERYDAY_WORD = 2e-5


@dataclass(frozen=True)
class Lesson:
    """A distinct text, the entities that it means, and the links that it was given."""

    text: PreparedText
    truth: AbstractSet[str]
    links: Sequence[Link]


def learn_aliases(lessons: Sequence[Lesson]) -> dict[str, list[str]]:
    """Phrases that keep appearing where an entity was missed, and hardly anywhere that it is not meant."""
    texts_with = defaultdict(set)
    missed: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    for number, lesson in enumerate(lessons):
        for phrase in _possible_names(lesson.text):
            texts_with[phrase].add(number)
            for entity in lesson.truth - {link.entity for link in lesson.links}:
                missed[entity][phrase].add(number)

    def is_reliable(phrase: str, entity: str) -> bool:
        return sum(entity in lessons[n].truth for n in texts_with[phrase]) >= MIN_PRECISION * len(texts_with[phrase])

    return _fewest_phrases(
        {
            entity: {phrase: texts for phrase, texts in phrases.items() if is_reliable(phrase, entity)}
            for entity, phrases in missed.items()
        },
        among_equals=len,  # the name itself, without the words that happened to be around it
    )


def learn_blocked(lessons: Sequence[Lesson]) -> dict[str, list[str]]:
    """Phrases, with at most one word around the name, that keep causing false links and never a true one."""
    false: defaultdict[str, defaultdict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    true = set()
    for number, lesson in enumerate(lessons):
        for link in lesson.links:
            for phrase in _around(lesson.text, link):
                if link.entity in lesson.truth:
                    true.add((link.entity, phrase))
                else:
                    false[link.entity][phrase].add(number)
    return _fewest_phrases(
        {
            entity: {phrase: texts for phrase, texts in phrases.items() if (entity, phrase) not in true}
            for entity, phrases in false.items()
        },
        among_equals=lambda phrase: -len(phrase),  # the longer, the fewer true links it can cost
    )


def _fewest_phrases(
    candidates: Mapping[str, Mapping[str, set[int]]], among_equals: Callable[[str], int]
) -> dict[str, list[str]]:
    """Per entity, take the phrases that mend the most texts first, and others only for the texts that those leave."""
    chosen = defaultdict(list)
    for entity, mends in sorted(candidates.items()):
        mended: set[int] = set()
        for phrase in sorted(mends, key=lambda phrase: (-len(mends[phrase]), among_equals(phrase), phrase)):
            if len(mends[phrase] - mended) >= MIN_MISTAKES:
                chosen[entity].append(phrase)
                mended |= mends[phrase]
    return dict(chosen)


def _possible_names(text: PreparedText) -> Iterator[str]:
    words = WORD.findall(URL.sub(" ", fold(text.text)))
    for length in range(1, LONGEST_ALIAS + 1):
        for first in range(len(words) - length + 1):
            phrase = words[first : first + length]
            if is_stop_word(phrase[0], text.language) or is_stop_word(phrase[-1], text.language):
                continue
            if length > 1 or everyday_frequency(phrase[0], text.language) < EVERYDAY_WORD:
                yield " ".join(phrase)


def _around(text: PreparedText, link: Link) -> Iterator[str]:
    folded = fold(text.text)
    for start, end in link.spans:
        before, name, after = (WORD.findall(part) for part in (folded[:start], folded[start:end], folded[end:]))
        if name:
            yield from map(" ".join, (name, before[-1:] + name, name + after[:1]))
