"""A burst's keywords, by TLDF's term selection and mining."""

from collections.abc import Container, Sequence
from statistics import mode

from analytics.live.base import Pair
from analytics.live.entries import Entry, count_terms, spelling
from analytics.live.mining import grow_topics
from analytics.live.pulse import Pulse
from analytics.live.selection import strongest, term_score
from monitoring.text.frequency import everyday_frequency

SELECTED_TERMS = 20
KEYWORDS = 10
FEWEST_KEYWORDS = 4
PRIOR_WORDS = 1000  # how much everyday text is mixed into the baseline
RARE_NAME = 2e-5


def topic_terms(posts: Sequence[Entry], pulse: Pulse, names: Container[str], leading: str | None = None) -> list[str]:
    """The pattern that grows from the leading term, then the other selected terms that go with these posts most."""
    counts = count_terms(posts)
    scores = _scores(posts, pulse, names)
    shared = {term: score for term, score in scores.items() if counts[term] >= max(2, 0.06 * len(posts))}
    selected = list(dict.fromkeys([*filter(None, [leading]), *strongest(shared, SELECTED_TERMS)]))
    patterns = grow_topics([entry.terms for entry in pulse.voices], list(filter(pulse.count, selected)), seeds=1)
    closeness = {term: counts[term] ** 2 / max(pulse.count(term), 1) for term in selected}
    terms = dict.fromkeys([*(patterns[0] if patterns else []), *strongest(closeness, KEYWORDS)])
    if len(terms) < FEWEST_KEYWORDS:
        terms |= dict.fromkeys(strongest(scores, FEWEST_KEYWORDS))
    return list(terms)[:KEYWORDS]


def pairs_to_follow(terms: Sequence[str], posts: Sequence[Entry], names: Container[str]) -> list[Pair]:
    """Each name with each other term. A name that is also an everyday word would bring in the whole network."""
    language = mode(post.language for post in posts)
    words = {term: spelling(term, posts) for term in terms}
    trusted = [words[term] for term in terms if term in names and everyday_frequency(words[term], language) < RARE_NAME]
    return sorted({(min(name, word), max(name, word)) for name in trusted for word in words.values() if word != name})


def _scores(posts: Sequence[Entry], pulse: Pulse, names: Container[str]) -> dict[str, float]:
    """Equation 5. The reference is the event's own baseline mixed with everyday text, and each post is a document."""
    baseline = pulse.baseline
    language = mode(post.language for post in posts)  # each further word list would cost time and memory to load
    words = {term: word for post in posts for term, word in post.terms.items()}
    scores = {}
    for term, count in count_terms(posts).items():
        usual = baseline.counts[term] + 1 + PRIOR_WORDS * everyday_frequency(words[term], language)
        ratio = count / len(posts) / (usual / (baseline.posts + 1))
        scores[term] = term_score(ratio, count, baseline.posts + 2, baseline.counts[term] + 1, term in names)
    return scores
