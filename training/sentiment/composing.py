"""Make new examples out of existing ones: two subjects in one post, titles in place of marks, Greek as it is typed."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from analytics.sentiment.base import LABELS
from analytics.sentiment.masking import MENTION_MARK
from monitoring.text.cleaning import fold
from monitoring.text.greeklish import to_greeklish
from training.sentiment.corpus import Example

WRITTEN = Path(__file__).parent / "written"
WRITTEN_LANGUAGES = ("en", "el")
_SIGNS = dict(zip("-0+", LABELS, strict=True))
_LABELLED_MENTION = re.compile(r"\{([-0+])\}")
_SUBJECT = re.compile(
    r"(?:(?:The|This|That|Their|Our) [a-z]+|This|That|It|He|She|\[NAME\])(?=['’]s | (?:is|was|are|were|looks|has|had) )"
)
_HASHTAGS = ("#fest24", "#FilmFestival", "#live", "#iff61", "#cinema", "#day3", "#kff", "#Athens")


def with_subject_masked(examples: Sequence[Example]) -> list[Example]:
    """Sentences like "The pizza was cold", whose label is taken to be about their subject."""
    return [
        replace(
            example,
            source="subjects",
            text=MENTION_MARK + example.text[subject.end() :],
            toward=(example.label,),
            unmasked=example.text.replace(" ", f" {MENTION_MARK}", 1) if " " in subject[0] else "",
        )
        for example in examples
        if (subject := _SUBJECT.match(example.text))
    ]


def joined_posts(examples: Sequence[Example], count: int) -> list[Example]:
    """Pairs of short real posts, each keeping the label toward its own subject."""
    by_label = [[e for e in examples if len(e.text) < 90 and e.toward[0] == label] for label in LABELS]
    pairs = ([random.choice(random.choice(by_label)) for _ in range(2)] for _ in range(count))
    joins = (". ", " but ", ", ", " - ")
    return [
        Example("joined", a.text + random.choice(joins) + b.text, "en", None, a.toward + b.toward) for a, b in pairs
    ]


def as_keyword(example: Example) -> Example:
    """Half of the masked subjects get their words back."""
    return replace(example, text=example.unmasked) if example.unmasked and random.random() < 0.5 else example


def as_typed(example: Example) -> Example:
    """A tenth of the Greek loses its accents, and another tenth its alphabet."""
    if example.language != "el":
        return example
    (text,) = random.choices([example.text, fold(example.text), to_greeklish(example.text)], weights=[8, 1, 1])
    return replace(example, text=text)


class Written:
    """One language's model-written lines, and random posts made of them."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.sections: defaultdict[str, list[str]] = defaultdict(list)
        for line in (WRITTEN / f"{language}.txt").read_text("utf-8").splitlines():
            if line.startswith("["):
                section = self.sections[line.strip("[]")]
            else:
                section.append(line)

    def singles(self) -> list[Example]:
        """Every line once, and every verdict in a random frame."""
        return [
            self._example(line.replace("{}", MENTION_MARK), label, (label,) * line.count("{}"))
            for label in LABELS
            for line in [*self.sections[label], *self._framed_words(label)]
        ]

    def posts(self, copies: int, pairs: int) -> list[Example]:
        singles = [example for _ in range(copies) for example in self.singles()]
        contrasts = [self._contrast(line) for line in self.sections["contrasts"]] * 2 * copies
        joined = [self._joined(*random.sample(singles, 2)) for _ in range(pairs)]
        return [self._dressed(example) for example in singles + contrasts + joined]

    def _example(self, text: str, label: str | None, toward: tuple[str | None, ...]) -> Example:
        return Example("written", text, self.language, label, toward)

    def _framed_words(self, label: str) -> Iterator[str]:
        for word in self.sections[f"{label} words"]:
            yield random.choice(self.sections["frames"]).replace("{word}", word)
        if label == "negative":  # Denied praise is blame. Denied blame ("not awful") is seldom praise.
            for word in self.sections["positive words"]:
                yield random.choice(self.sections["denials"]).replace("{word}", word)

    def _contrast(self, line: str) -> Example:
        toward = tuple(_SIGNS[sign] for sign in _LABELLED_MENTION.findall(line))
        return self._example(_LABELLED_MENTION.sub(MENTION_MARK, line), None, toward)

    def _joined(self, a: Example, b: Example) -> Example:
        opinions = {a.label, b.label} - {"neutral"} or {"neutral"}
        join = random.choice(self.sections["joins"]) if len(opinions) == 2 else random.choice(["{a}. {b}", "{a}, {b}"])
        label = opinions.pop() if len(opinions) == 1 else None
        return self._example(join.format(a=a.text, b=b.text), label, a.toward + b.toward)

    def _dressed(self, example: Example) -> Example:
        """Vary what should not matter, and leave some titles unmasked, as they are in an event with no catalogue."""
        text, toward = example.text, example.toward
        if example.label and random.random() < 0.35:
            text, toward = re.sub(MENTION_MARK, lambda _: random.choice(self.sections["titles"]), text), ()
        elif random.random() < 0.15:
            text = text.replace(MENTION_MARK, random.choice(['"{}"', "«{}»"]).format(MENTION_MARK))
        if random.random() < 0.6:
            text = text[0].upper() + text[1:] + ("." if text[-1].isalpha() else "")
        if random.random() < 0.5:
            text += " " + random.choice(_HASHTAGS)
        return replace(example, text=text, toward=toward)
