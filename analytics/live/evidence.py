"""The tests that tell a burst from chance. Evidence is a log-likelihood ratio, so that of different words adds up."""

import math
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import filterfalse

from analytics.live.entries import Entry, count_terms
from analytics.live.findings import is_pasteable
from analytics.live.pulse import Pulse
from analytics.live.selection import NAME_BOOST, strongest

FEWEST_PEOPLE = 3
RISE = 2  # talk drifts, so a term is tested against twice its usual share
UNSEEN = 0.2  # uses credited to every term in the baseline
SHORTEST_BURST = 5  # seconds
SMALLEST_BURST = 0.4  # seconds' worth of posts; among thousands, a handful is not news however unlikely
STANDING_SHARE = 0.1  # a term usually found in more posts than this is what the event is about, and leads no burst
LEADING_SHARE = 0.6  # of the evidence needed, which the leading term must bring alone
COMPANIONS = 3
LINK_WEIGHT = 0.5  # witnesses rarely attach a link, and robots nearly always do
SAMPLE = 30  # posts compared with each other
# Two posts follow one template if they share this many uncommon terms, and this share of the shorter one's.
TEMPLATE_TERMS, TEMPLATE_SHARE = 4, 0.6

SLOW_GAP = 20  # seconds between posts
FEWEST_IN_A_RUSH = 4
RUSH_EVIDENCE = 1.5


@dataclass(frozen=True)
class TermBurst:
    """A term that has suddenly become common, and the terms that rose with it."""

    term: str
    evidence: dict[str, float]  # as a share of what it takes to announce

    def strength(self, without: Container[str] = ()) -> float:
        values = sorted((value for term, value in self.evidence.items() if term not in without), reverse=True)
        return sum(values[: 1 + COMPANIONS])


def rise_evidence(count: float, posts: float, usual_count: float, usual_posts: float) -> float:
    """Evidence that `count` in `posts` is a higher rate than the usual one, both being Poisson samples."""
    if count * usual_posts <= usual_count * posts:
        return 0
    pooled = (count + usual_count) / (posts + usual_posts)
    return count * math.log(count / posts / pooled) + usual_count * math.log(usual_count / usual_posts / pooled)


class BurstTest:
    """Looks at the pulse as it is in one second."""

    def __init__(self, pulse: Pulse, names: Container[str], sensitivity: float) -> None:
        self._pulse, self._names, self._sensitivity = pulse, names, sensitivity
        self._rate = len(pulse.voices) / pulse.span
        # A busier stream offers more terms a chance to rise by luck.
        self._needed = (10 + 5 * math.log1p(len(pulse.voices) / 50)) / sensitivity
        self._uncommon: dict[int, set[str]] = {}  # by post, for one post takes part in many bursts

    def term_bursts(self, fresh: Iterable[Entry]) -> Iterator[TermBurst]:
        """The bursts that this second's posts add to, strongest first."""
        pulse = self._pulse
        fewest, standing = max(FEWEST_PEOPLE, SMALLEST_BURST * self._rate), STANDING_SHARE * pulse.baseline.posts
        frequent = pulse.frequent(set().union(*(entry.terms for entry in fresh)), fewest)
        scans = {term: self._scan(term) for term in frequent if pulse.baseline.counts.get(term, 0) <= standing}
        hot = {term: evidence for term, (evidence, _) in scans.items() if evidence >= LEADING_SHARE}
        for term in strongest(hot, len(hot)):
            if not _is_number(term) and (burst := self._confirm(term, scans[term][1])):
                yield burst

    def rush(self) -> list[Entry]:
        """The latest posts, if they came much faster than usual in a stream too slow for words to repeat."""
        pulse = self._pulse
        if pulse.gap < SLOW_GAP:
            return []
        posts = sorted((*pulse.voices, *filterfalse(is_pasteable, pulse.echoes)), key=lambda entry: entry.time)
        best, rush = (RUSH_EVIDENCE + math.log(max(1, pulse.span / pulse.gap))) / self._sensitivity, []
        for count in range(FEWEST_IN_A_RUSH, min(len(posts), SAMPLE) + 1):
            seconds = max(posts[-1].time - posts[-count].time, SHORTEST_BURST)
            evidence = rise_evidence(count - 1, seconds / pulse.gap, pulse.gaps, pulse.gaps)
            if evidence >= best:
                best, rush = evidence, posts[-count:]
        people = len({post.id if post.author is None else post.author for post in rush})
        return rush if people >= FEWEST_PEOPLE and len({post.wording for post in rush}) > 1 else []

    def subject_of(self, rush: Sequence[Entry]) -> list[str]:
        """The uncommon terms in most of a rush's posts. There are often none."""
        counts = count_terms({post.wording: post for post in rush}.values())
        fewest = max(FEWEST_PEOPLE, len(rush) / 2)
        return self._pulse.baseline.uncommon(term for term, count in counts.items() if count >= fewest)

    def _evidence(self, term: str, count: float, posts: float) -> float:
        baseline = self._pulse.baseline
        evidence = rise_evidence(count, RISE * posts, baseline.counts.get(term, 0) + UNSEEN, baseline.posts + 1)
        return evidence * (NAME_BOOST if term in self._names else 1) / self._needed

    def _scan(self, term: str) -> tuple[float, int]:
        """Nobody knows when a burst began, so several starts are tried. Returns the best's evidence and its voices."""
        pulse, fewest_voices = self._pulse, SHORTEST_BURST * self._rate
        best = (0.0, 0)
        usual_share = pulse.baseline.counts.get(term, 0) / (pulse.baseline.posts + 1)
        for count, voices_since in pulse.stretches_with(term, FEWEST_PEOPLE):
            # Starting exactly at a use flatters the rate, so one average gap is added.
            voices = max(voices_since * count / (count - 1), fewest_voices)
            if count > RISE * usual_share * voices:  # most terms have not risen at all
                best = max(best, (self._evidence(term, count, voices), int(voices)))
        return best

    def _confirm(self, term: str, voices: int) -> TermBurst | None:
        """Test again, counting only people who use their own words, and add the evidence of the term's companions."""
        pulse = self._pulse
        recent, uses = min(voices, len(pulse.voices)), pulse.count_in_latest(term, voices)
        witnesses = self._independent(pulse.latest_with(term, min(uses, SAMPLE)))
        scale = max(1, uses / SAMPLE)
        size = scale * len(witnesses)
        if len(witnesses) < FEWEST_PEOPLE or size < SMALLEST_BURST * self._rate:
            return None
        weight = sum(LINK_WEIGHT if entry.has_link else 1 for entry in witnesses) / len(witnesses)
        evidence = {term: weight * self._evidence(term, size, recent)}
        if evidence[term] < LEADING_SHARE:
            return None
        for other, count in count_terms(witnesses).items():
            if other != term and count >= max(2, len(witnesses) / 5) and not _is_number(other):
                beside = self._evidence(other, scale * count, size)
                overall = self._evidence(other, pulse.count_in_latest(other, recent), recent)
                # Two halves of a name always occur together, so a term that has not risen overall counts half.
                evidence[other] = weight * (beside + min(beside, overall)) / 2
        burst = TermBurst(term, evidence)
        return burst if burst.strength() >= 1 else None

    def _independent(self, posts: Sequence[Entry]) -> list[Entry]:
        """One post per account, and one per template or quotation, which shows in the uncommon terms it shares."""
        kept: list[Entry] = []
        authors: set[int | None] = set()
        templates: list[set[str]] = []
        for post in posts:
            if post.author is not None and post.author in authors:
                continue
            terms = self._uncommon_terms(post)
            if len(terms) >= TEMPLATE_TERMS:
                if _follows_any(templates, terms):
                    continue
                templates.append(terms)
            kept.append(post)
            authors.add(post.author)
        return kept

    def _uncommon_terms(self, post: Entry) -> set[str]:
        if post.id not in self._uncommon:
            uncommon = self._pulse.baseline.uncommon(post.terms)
            # Robots number their lines.
            self._uncommon[post.id] = {term if "-" in term else term.rstrip("0123456789:") for term in uncommon}
        return self._uncommon[post.id]


def _follows_any(templates: Iterable[set[str]], terms: set[str]) -> bool:
    for template in templates:
        shared = len(terms & template)
        if shared >= TEMPLATE_TERMS and shared >= TEMPLATE_SHARE * min(len(terms), len(template)):
            return True
    return False


def _is_number(term: str) -> bool:
    """Counters and times of day are new every minute without being news."""
    return term.replace(":", "").isdigit()
