"""Words, hashtags and handles that may be names of an entity, although the linker passed over them."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from rapidfuzz.distance import JaroWinkler, LCSseq

from entities.linking.base import EntityRecord, Link
from entities.linking.frequency import COMMON_WORD, EVERYDAY_WORD, word_frequency
from entities.linking.words import gaps_and_tokens, plain, plain_words, tag_words

PER_ENTITY = 8

_LEAST_TEXTS = 2
_ALIKE = 0.82  # Jaro-Winkler similarity
_PULL_OF_A_NICKNAME = 0.15
_PULL_OF_A_SLOGAN = 0.5
_SLOGAN_TEXTS = 5


class Suggestion(NamedTuple):
    entity: str
    phrase: str
    texts: int  # that hold the phrase and are not linked to the entity


@dataclass
class _Phrase:
    spellings: Counter[str] = field(default_factory=Counter)
    with_entity: Counter[str] = field(default_factory=Counter)


def suggest_aliases(
    catalogue: Sequence[EntityRecord], texts: Sequence[tuple[str, Sequence[Link]]], language: str = "en"
) -> list[Suggestion]:
    """Up to `PER_ENTITY` for each entity, those that would link the most `texts` first."""
    names = {entity.key: [plain_words(title) for title in entity.titles.values()] for entity in catalogue}
    owners = defaultdict(set)
    for key, titles in names.items():
        for word in (word for title in titles for word in title):
            if len(word) > 3 and word_frequency(word, language) < COMMON_WORD:
                owners[word].add(key)
    linked = Counter(link.entity for _, links in texts for link in links)
    usual = {key: count / (len(texts) + 1) for key, count in linked.items()}

    found = []
    for phrase in _unlinked_phrases(texts, language):
        written, count = phrase.spellings.most_common(1)[0][0], phrase.spellings.total()
        words = tag_words(written, owners, language) if written[0] in "#@" else []
        # How far the phrase raises the chance of each entity: 0 is not at all, and 1 is to certainty.
        pulls = {key: (n / count - usual[key]) / (1 - usual[key]) for key, n in phrase.with_entity.items()}
        ranked = sorted(pulls, key=lambda key: (-pulls[key], key))
        has_no_rival = len(ranked) == 1 or pulls[ranked[1]] < pulls[ranked[0]] / 2
        for key in ranked:
            together = phrase.with_entity[key]
            is_inside = any(key in owners.get(word, ()) for word in words)
            is_nickname = (
                pulls[key] >= _PULL_OF_A_NICKNAME
                and together >= _LEAST_TEXTS
                and any(_is_alike(plain(written), title) for title in names[key])
            )
            is_slogan = written[0] == "#" and has_no_rival and pulls[key] >= _PULL_OF_A_SLOGAN
            if is_inside or is_nickname or (is_slogan and together >= _SLOGAN_TEXTS):
                found.append(Suggestion(key, written, count - together))
                break

    settled = {(e.key, "".join(plain_words(name))) for e in catalogue for name in (*e.added_aliases, *e.blocked)}
    best = defaultdict(list)
    for suggestion in sorted(found, key=lambda suggestion: (-suggestion.texts, suggestion.phrase)):
        if suggestion.texts >= _LEAST_TEXTS and (suggestion.entity, plain(suggestion.phrase)) not in settled:
            best[suggestion.entity].append(suggestion)
    return [suggestion for suggestions in best.values() for suggestion in suggestions[:PER_ENTITY]]


def _unlinked_phrases(texts: Sequence[tuple[str, Sequence[Link]]], language: str) -> list[_Phrase]:
    phrases: defaultdict[str, _Phrase] = defaultdict(_Phrase)
    for text, links in texts:
        for letters, written in dict(_outside_links(text, links)).items():
            is_name_like = not written.islower() and word_frequency(letters, language) < EVERYDAY_WORD
            if len(letters) > 2 and (written[0] in "#@" or is_name_like):
                phrases[letters].spellings[written] += 1
                phrases[letters].with_entity.update(link.entity for link in links)
    return [phrase for phrase in phrases.values() if phrase.with_entity and phrase.spellings.total() > _LEAST_TEXTS]


def _outside_links(text: str, links: Sequence[Link]) -> Iterator[tuple[str, str]]:
    pieces = gaps_and_tokens(text)
    spans = [span for link in links for span in link.spans]
    previous = ""
    for written, start in zip(pieces[1::2], list(accumulate(map(len, pieces)))[::2], strict=False):
        if previous != "RT" and not any(first <= start < last for first, last in spans):
            yield plain(written), written
        previous = written


def _is_alike(letters: str, title: Sequence[str]) -> bool:
    """An abbreviation or a nickname: it starts like a word of the name, and keeps to the name's letters."""
    for n, word in enumerate(title):
        if word[0] == letters[0]:
            is_abbreviation = LCSseq.similarity(letters, "".join(title[n:])) == len(letters)
            if is_abbreviation or JaroWinkler.similarity(letters, word) > _ALIKE:
                return True
    return False
