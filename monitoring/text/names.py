"""Which words name a person, an organisation or a place."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from threading import Lock
from typing import TYPE_CHECKING

from monitoring.text.cleaning import URL, fold
from monitoring.text.frequency import everyday_frequency
from monitoring.text.language import UNKNOWN
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import words

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

MODEL = Path(__file__).with_name("names_model")
MODEL_LANGUAGES = ("en", UNKNOWN)
LONGEST_TEXT = 1000
COMMON = 2e-5

_model_in_use = Lock()  # memory zones cannot overlap


def words_of_names(names: Iterable[str]) -> frozenset[str]:
    """The folded words of a catalogue's names, which serve in every language."""
    return frozenset(word for name in names for word in words(fold(name)))


def recognise_names(texts: Sequence[PreparedText]) -> list[set[str]]:
    """The folded words that the shipped model takes for names, in each text of a language that it knows."""
    found: list[set[str]] = [set() for _ in texts]
    readable = [
        (URL.sub(" ", text.text)[:LONGEST_TEXT], number)
        for number, text in enumerate(texts)
        if text.language in MODEL_LANGUAGES
    ]
    if readable:
        nlp = _model()
        # Outside a memory zone, spaCy keeps every word that it has ever seen.
        with _model_in_use, nlp.memory_zone():
            docs = ((generalise(nlp.make_doc(text)), number) for text, number in readable)
            for doc, number in nlp.pipe(docs, as_tuples=True, batch_size=128):
                found[number].update(words_of_names(name.text for name in doc.ents if name.text[0] != "@"))
    return found


def generalise(doc: Doc) -> Doc:
    """Show the model only how rare an uncommon word is. Otherwise it learns its corpus's names by heart."""
    for token in doc:
        frequency = everyday_frequency(token.lower_, "en")
        if frequency < COMMON and any(map(str.isalnum, token.text)):
            token.norm_ = f"<{math.ceil(3 * math.log10(frequency))}>"
    return doc


@cache
def _model() -> Language:
    import spacy

    return spacy.load(MODEL, exclude=["vocab"])
