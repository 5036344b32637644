"""Train the paper's classifier for every language with data: python -m training.naive_bayes DATA_FOLDER"""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy.special import rel_entr
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import f1_score

from analytics.sentiment.naive_bayes import HAPPY, MODELS, SAD, LanguageModel, marks, opinion, terms
from training.sentiment.corpus import Example, greek_subtitles, labelled, read_rows

HELD_OUT = 5  # Every fifth example chooses the threshold.


def labelled_by_emoticons(path: Path) -> list[Example]:
    texts = [row["text"] for row in read_rows(path)]
    return [
        Example("emoticons", text, "en", "positive" if HAPPY.search(text) else "negative")
        for text in texts
        if bool(HAPPY.search(text)) != bool(SAD.search(text))
    ]


def fit(examples: Sequence[Example], language: str, threshold: float = 0.0) -> LanguageModel:
    polar = [example for example in examples if example.label != "neutral"]
    classes = np.array([[example.label == label for example in polar] for label in ("negative", "positive")], dtype=int)
    sizes = classes.sum(axis=1, keepdims=True)

    counter = CountVectorizer(analyzer=partial(terms, language=language))
    counts = counter.fit_transform(example.text for example in polar)
    repeated = counts.sum(axis=0).A1 > 1
    counts, known = counts[:, repeated], counter.get_feature_names_out()[repeated]

    frequencies = classes @ counts + 1
    negative, positive = np.log(frequencies / frequencies.sum(axis=1, keepdims=True))  # Eq. 5

    present = (classes @ np.array([marks(example.text) for example in polar]) + 1) / (sizes + 2)  # Eq. 6
    mark_likelihoods = np.log(np.stack([1 - present, present], axis=-1))

    containing = classes @ (counts > 0)
    joint = np.stack([sizes - containing, containing]) / len(polar)
    independent = joint.sum(axis=0, keepdims=True) * joint.sum(axis=1, keepdims=True)
    information = rel_entr(joint, independent).sum(axis=(0, 1)) / np.log(2)  # Eq. 9

    by_term = (dict(zip(known, values, strict=True)) for values in (positive - negative, information))
    return LanguageModel(language, next(by_term), next(by_term), mark_likelihoods[1] - mark_likelihoods[0], threshold)


def best_threshold(model: LanguageModel, examples: Sequence[Example]) -> float:
    """The θ3 with the best macro F1."""
    weighed, labels = [model.weigh(example.text) for example in examples], [example.label for example in examples]

    def macro_f1(threshold: float) -> float:
        return float(f1_score(labels, [opinion(*weights, threshold).label for weights in weighed], average="macro"))

    return float(max(np.quantile([intensity for _, intensity in weighed], np.linspace(0, 0.7, 15)), key=macro_f1))


def save(model: LanguageModel) -> None:
    np.savez_compressed(
        MODELS / f"{model.language}.npz",
        terms=np.frombuffer("\n".join(model.term_odds).encode(), dtype=np.uint8),
        odds=np.array(list(model.term_odds.values()), dtype=np.float32),
        information=np.array(list(model.term_information.values()), dtype=np.float32),
        mark_odds=model.mark_odds,
        threshold=model.threshold,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/")
    folder = parser.parse_args().data / "sentiment"
    names = ("semeval.csv.gz", "umsab.csv.gz", "greek-mps.csv")
    tweets = [example for name in names for example in labelled(folder / "train" / name)]
    # These have no neutral class, so they cannot help to choose the threshold.
    polar = labelled_by_emoticons(folder / "train" / "emoticons-unlabelled.csv.gz") + greek_subtitles(folder)
    for language in sorted({example.language for example in tweets}):
        own, extra = ([example for example in group if example.language == language] for group in (tweets, polar))
        rest = [example for index, example in enumerate(own) if index % HELD_OUT]
        threshold = best_threshold(fit(rest + extra, language), own[::HELD_OUT])
        save(model := fit(own + extra, language, threshold))
        print(f"{language}: {len(model.term_odds)} terms, threshold {threshold:.5f}")


if __name__ == "__main__":
    main()
