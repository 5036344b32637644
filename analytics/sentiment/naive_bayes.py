"""The EventSense paper's classifier (section 3.4): naive Bayes for the polarity, mutual information for neutral."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit

from analytics.sentiment.base import Judgement, Opinion, Passage
from monitoring.text.cleaning import HANDLE, URL, clean, fold
from monitoring.text.tokens import is_stop_word, with_bigrams, words

MODELS = Path(__file__).parent / "weights" / "naive-bayes"
FALLBACK_LANGUAGE = "en"

HAPPY = re.compile(r"[:;=]-?(?:\)|D\b)|\(-?:")
SAD = re.compile(r"[:=]'?-?\(|\)-?:")
_REPEATED = re.compile(r"([^\W\d])\1{2,}")
_NEGATIONS = {
    "ar": "لا لم لن ليس ما مش",
    "de": "nicht kein keine keinen nie",
    "el": "δεν δε μην μη οχι ουτε",
    "en": "not no never cannot dont cant isnt wont didnt",
    "es": "no nunca ni",
    "fr": "pas jamais",
    "hi": "nahi nahin nhi mat",
    "it": "non mai",
    "pt": "nao nunca nem",
}


def terms(text: str, language: str) -> list[str]:
    """Unigrams and bigrams, with a negation joined to the term after it: "isn't happy" gives "nothappy"."""
    prose = fold(SAD.sub(" ", HAPPY.sub(" ", clean(text))))
    negations, prefix, unigrams = _NEGATIONS[language].split(), "", []
    for word in words(_REPEATED.sub(r"\1\1", prose)):
        if word in negations or word.endswith("n't"):
            prefix = "not"
        elif not is_stop_word(word, language):
            unigrams.append(prefix + word)
            prefix = ""
    return with_bigrams(unigrams)


def marks(text: str) -> list[bool]:
    """Whether the text has a mention, a link, "!" or "?", repeated letters, and a word in capitals."""
    prose = clean(text)
    capitals = any(len(word) > 1 and word.isupper() for word in words(prose))
    punctuation = "!" in prose or "?" in prose
    return [bool(HANDLE.search(text)), bool(URL.search(text)), punctuation, bool(_REPEATED.search(prose)), capitals]


@dataclass(frozen=True)
class LanguageModel:
    """Odds are log P(feature | positive) - log P(feature | negative)."""

    language: str
    term_odds: dict[str, float]
    term_information: dict[str, float]
    mark_odds: NDArray[np.float64]  # For each mark: when absent, when present.
    threshold: float

    def weigh(self, text: str) -> tuple[float, float]:
        """The text's log odds of being positive (Eq. 7) and its intensity (Eq. 10)."""
        known = [term for term in terms(text, self.language) if term in self.term_odds]
        odds = sum(self.term_odds[term] for term in known)
        odds += sum(row[int(present)] for row, present in zip(self.mark_odds, marks(text), strict=True))
        return odds, max((self.term_information[term] for term in known), default=0.0)


@cache
def language_model(language: str) -> LanguageModel:
    if language not in _NEGATIONS:
        return language_model(FALLBACK_LANGUAGE)
    with np.load(MODELS / f"{language}.npz") as stored:
        known = stored["terms"].tobytes().decode().split("\n")
        odds, information = (dict(zip(known, stored[name].tolist(), strict=True)) for name in ("odds", "information"))
        return LanguageModel(language, odds, information, stored["mark_odds"], float(stored["threshold"]))


def opinion(odds: float, intensity: float, threshold: float) -> Opinion:
    positive = expit(odds)
    return Opinion.most_likely((0, 1, 0) if intensity <= threshold else (1 - positive, 0, positive))


@dataclass(frozen=True)
class NaiveBayesClassifier:
    """As in the paper, every entity of a post gets the post's sentiment.

    `threshold` is θ3, in bits: a post with no term more informative is neutral. None is each language's learnt value.
    """

    threshold: float | None = None

    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        return [self._judge(passage) for passage in passages]

    def _judge(self, passage: Passage) -> Judgement:
        model = language_model(passage.language)
        overall = opinion(*model.weigh(passage.text), model.threshold if self.threshold is None else self.threshold)
        return Judgement(overall, (overall,) * len(passage.targets))
