"""What the audience says for and against an entity: the clearest posts, and the words that each side uses."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from math import log1p

from analytics.facts import shares
from analytics.readings import Reading, read_texts
from analytics.summary.cards import PostCard, post_cards
from analytics.summary.scope import Scope
from monitoring.text.cleaning import HASHTAG, clean, fold
from monitoring.text.greeklish import FUNCTION_WORDS
from monitoring.text.tokens import WORD

SAMPLE = 100  # posts read for each side
WORDS = 12
MIN_POSTS = 3
COMMON_WORDS = 350  # of a language, which say nothing about what was liked
GOOD_LENGTH = range(40, 281)


@dataclass(frozen=True)
class Word:
    word: str
    url: str


@dataclass(frozen=True)
class Side:
    quotes: list[PostCard]
    words: list[Word]
    url: str


def for_and_against(scope: Scope, entity: int | None, quotes: int = 3, sample_size: int = SAMPLE) -> dict[str, Side]:
    """The "positive" and "negative" sides, from an even sample of the audience's own posts and their most reposted.

    Without an entity, they are for and against anything.
    """
    about = (entity,) if entity else scope.filter.entities
    samples = {
        label: shares.sample(scope.select(entities=about, voices="audience", sentiment=label), sample_size)
        for label in ("positive", "negative")
    }
    readings = read_texts(scope.event, {post.text for sample in samples.values() for post in sample})
    samples = {label: [post for post in sample if post.text in readings] for label, sample in samples.items()}
    best = {
        label: sorted(sample, key=lambda post: -_clarity(readings[post.text], label, post.reposts))[:quotes]
        for label, sample in samples.items()
    }
    cards = post_cards(scope.event, [post.id for posts in best.values() for post in posts], linked=scope.linked)
    positive, negative = ([readings[post.text] for post in sample] for sample in samples.values())
    words = {"positive": telling_words(positive, negative), "negative": telling_words(negative, positive)}

    def url(label: str, **search: str) -> str:
        return scope.posts_url(entity=entity, voices="audience", sentiment=label, **search)

    return {
        label: Side(
            [card for card in cards if card.pk in {post.id for post in best[label]}],
            [Word(word, url(label, q=f"{scope.filter.search or ''} {word}".strip())) for word in words[label]],
            url(label),
        )
        for label in samples
    }


def _clarity(reading: Reading, label: str, reposts: int) -> float:
    """A good quote is surely of its side as a whole, is about this entity alone, and was found worth sharing."""
    sureness = (reading.confidence or 0) if reading.sentiment == label else 0
    reads_well = len(clean(reading.content)) in GOOD_LENGTH
    return sureness + 0.15 * (len(reading.entities) == 1) + 0.2 * reads_well + 0.05 * log1p(reposts)


def telling_words(side: list[Reading], other_side: list[Reading]) -> list[str]:
    """Words in at least `MIN_POSTS` of a side's posts, and in twice as large a share of them as of the other side's."""
    spellings: dict[str, str] = {}

    def tally(readings: Iterable[Reading]) -> Counter[str]:
        found: Counter[str] = Counter()
        for reading in readings:
            words = _own_words(reading)
            found.update(words.keys())
            spellings.update(words)
        return found

    theirs, ours = tally(other_side), tally(side)
    return [
        spellings[word]
        for word, posts in ours.most_common()
        if posts >= MIN_POSTS and posts * len(other_side) >= 2 * theirs[word] * len(side)
    ][:WORDS]


def _own_words(reading: Reading) -> dict[str, str]:
    """Spellings by folded word, without names from the catalogue, hashtags and the language's commonest words."""
    text = reading.content
    for start, end in (span for entity in reading.entities for span in entity.spans):
        text = text[:start] + " " * (end - start) + text[end:]
    common = _common_words(reading.language)
    words = {fold(word): word.lower() for word in WORD.findall(HASHTAG.sub(" ", clean(text)).replace("’", "'"))}
    return {word: spelt for word, spelt in words.items() if len(word) > 2 and word.isalpha() and word not in common}


@cache
def _common_words(language: str) -> frozenset[str]:
    # Not the analysis's stop words, which would load spaCy into the web process.
    import wordfreq

    known = language if language in wordfreq.available_languages("small") else "en"
    common = frozenset(map(fold, wordfreq.top_n_list(known, COMMON_WORDS, "small")))
    return common | FUNCTION_WORDS if language == "el" else common
