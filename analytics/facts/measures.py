"""The formulas behind every sentiment figure."""

from dataclasses import dataclass
from math import sqrt

MIN_PEOPLE = 5  # below this, "too few opinions"
Z_95 = 1.96


def wilson_interval(share: float, count: float) -> tuple[float, float]:
    """The 95% interval of a share that was observed in `count` trials."""
    spread = Z_95**2 / count
    centre = (share + spread / 2) / (1 + spread)
    margin = sqrt(spread * share * (1 - share) + spread**2 / 4) / (1 + spread)
    return max(0.0, centre - margin), min(1.0, centre + margin)


@dataclass(frozen=True, slots=True)
class Counts:
    """Posts by sentiment, with the EventSense paper's per-post measures. A division by zero gives None."""

    negative: int = 0
    neutral: int = 0
    positive: int = 0
    unjudged: int = 0

    @property
    def posts(self) -> int:
        return self.negative + self.neutral + self.positive + self.unjudged

    def only(self, label: str | None) -> Counts:
        """Just the posts with this sentiment, if one is given."""
        return Counts(**{label: getattr(self, label)}) if label else self

    @property
    def mean(self) -> float | None:
        """From -1 to 1, with neutral posts as 0."""
        return _ratio(self.positive - self.negative, self.posts - self.unjudged)

    @property
    def polarity(self) -> float | None:
        """Equation 11: from -1 to 1, among posts that hold an opinion."""
        return _ratio(self.positive - self.negative, self.positive + self.negative)

    @property
    def subjectivity(self) -> float | None:
        """Equation 12: opinions per neutral post."""
        return _ratio(self.positive + self.negative, self.neutral)


@dataclass(frozen=True, slots=True)
class Reception:
    """Polarity that counts people: each one's opinions average into a vote from -1 to 1, and `total` is their sum."""

    people: int = 0
    total: float = 0.0

    @property
    def is_rankable(self) -> bool:
        return self.people >= MIN_PEOPLE

    @property
    def polarity(self) -> float | None:
        return self.total / self.people if self.is_rankable else None

    @property
    def in_favour(self) -> float:
        """The same as a share: a polarity of 0.5 is three opinions in four."""
        return min(1.0, max(0.0, (1 + self.total / max(self.people, 1)) / 2))

    @property
    def interval(self) -> tuple[float, float] | None:
        """95%. Rank the best by its lower end and the worst by its upper end."""
        if self.polarity is None:
            return None
        low, high = wilson_interval(self.in_favour, self.people)
        return 2 * low - 1, 2 * high - 1


def _ratio(part: int, whole: int) -> float | None:
    return part / whole if whole else None
