"""What the network is trained on, round by round."""

import random
from dataclasses import dataclass

from training.sentiment.composing import (
    WRITTEN_LANGUAGES,
    Written,
    as_keyword,
    as_typed,
    joined_posts,
    with_subject_masked,
)
from training.sentiment.corpus import Example


@dataclass(frozen=True)
class Round:
    pace: tuple[float, float]  # Shares of the peak learning rate at the first and last step.
    passes: dict[str, float]  # How often each public set is seen.
    written_copies: int = 0  # With none, the round is of the public sets as they are.
    subjects: int = 0  # Sentences with their subject masked; twice as many pairs of them are added.

    def examples(self, sets: dict[str, list[Example]]) -> list[Example]:
        examples = joined_posts(sets["targeted"], 1500)
        subjects = with_subject_masked(sets["dynasent"] + sets["goemotions"])
        examples += random.sample(subjects, self.subjects) + joined_posts(subjects, 2 * self.subjects)
        for name, passes in self.passes.items():
            examples += sets[name] * int(passes) + random.sample(sets[name], int(passes % 1 * len(sets[name])))
        if not self.written_copies:
            return examples
        for language in WRITTEN_LANGUAGES:
            examples += Written(language).posts(self.written_copies, pairs=500 * self.written_copies)
        return [as_typed(as_keyword(example)) for example in examples]


def _passes(*counts: float) -> dict[str, float]:
    names = ("semeval", "targeted", "umsab", "greek-mps", "dynasent", "goemotions", "subtitles", "lexicon")
    return dict(zip(names, counts, strict=True))


ROUNDS = (
    Round((1.0, 0.7), _passes(1.0, 1.0, 1.0, 2, 1.0, 0.35, 0.5, 0)),
    Round((0.7, 0.4), _passes(1.0, 1.0, 1.5, 2, 0.7, 0.30, 0.7, 1), written_copies=3),
    Round((0.4, 0.0), _passes(0.7, 0.7, 1.5, 2, 0.7, 0.30, 1.0, 1), written_copies=4, subjects=2000),
)
