"""Words, stop words and stems, per language. Everything here takes and returns folded text."""

import importlib.metadata
import re
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from runpy import run_path

import Stemmer

from monitoring.text.cleaning import fold
from monitoring.text.greeklish import FUNCTION_WORDS
from monitoring.text.language import UNKNOWN

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # Japanese and Chinese: one token per character
_LETTER = rf"(?:[^\W_{_UNSPACED}]|[\u0900-\u0963\u0966-\u0dff\u0e31-\u0e4e])"  # Indic vowel signs are not \w
_SPACED_WORD = r"{0}+(?:'{0}+|(?<=\d)[-.:]\d+)*"
WORD = re.compile(rf"{_SPACED_WORD.format(_LETTER)}|[{_UNSPACED}]")
_ASCII_WORD = re.compile(_SPACED_WORD.format("[a-zA-Z0-9]"))  # the same words, in a third of the time


def words(folded: str) -> list[str]:
    """Scores, times and contractions stay whole: "2-0", "19:30", "isn't"."""
    return (_ASCII_WORD if folded.isascii() else WORD).findall(folded)


@cache
def stop_words(language: str) -> frozenset[str]:
    """spaCy's list for the language. Text of unknown language gets the English one, as in Lucene."""
    # The list's own file is run, because importing it would load spaCy and the language's tokenizer: seconds each.
    spacy = importlib.metadata.distribution("spacy")
    path = Path(str(spacy.locate_file(f"spacy/lang/{'en' if language == UNKNOWN else language}/stop_words.py")))
    listed = run_path(str(path))["STOP_WORDS"] if path.exists() else ()
    return frozenset(map(fold, listed)) | (FUNCTION_WORDS if language == "el" else frozenset())


@lru_cache(maxsize=200_000)
def stem(word: str, language: str) -> str:
    """The Snowball stem, or the word itself in a language that has no stemmer."""
    try:
        # A stemmer is not thread-safe, and making one costs less than a lock.
        root = str(Stemmer.Stemmer("en" if language == UNKNOWN else language, 0).stemWord(word)) or word
    except KeyError:
        return word
    # Snowball keeps a final iota in some forms of a Greek word and not in others: ταινίες, ταινία.
    return root.removesuffix("ι") if len(root) > 3 else root


def is_stop_word(word: str, language: str) -> bool:
    """Contractions count as their first part: "it's", "don't"."""
    listed = stop_words(language)
    return word in listed or ("'" in word and (word.partition("'")[0] in listed or word.endswith("n't")))


def with_bigrams(terms: list[str]) -> list[str]:
    return [*terms, *map(" ".join, pairwise(terms))]
