"""The three things that the graph method knows of a message: its words, its meaning and its time."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from analytics.topics.base import Floats, Integers, Memory, Message
from analytics.topics.meaning import meanings_of, unit
from analytics.topics.terms import key_of, keys_in
from analytics.topics.vectors import TermWeights, column_frequencies, columns_of, count_terms, with_values
from monitoring.text.frequency import RAREST, everyday_frequency
from monitoring.text.language import UNKNOWN
from monitoring.text.prepared import PreparedText

MAIN_LANGUAGE = 0.02  # of the texts
MEANING_WEIGHT = 0.5  # of the cosine of meanings, beside that of words
WIDESPREAD, EVERYWHERE = 0.3, 0.8  # shares of the texts
SAME_VOCABULARY = 0.5
TOO_FEW_TO_TELL = 20
EVERYDAY_WEIGHTS = {1e-5: 1.0, 1e-4: 0.85, 1e-3: 0.45, 5e-3: 0.0}  # by frequency in the language at large


@dataclass(frozen=True)
class Features:
    """Rows are messages. Words and meanings have unit length; where words suffice, meanings have no columns."""

    words: csr_matrix
    meanings: Floats
    times: Floats

    def __len__(self) -> int:
        return len(self.times)

    @property
    def has_meanings(self) -> bool:
        return bool(self.meanings.shape[1])

    def of(self, rows: Integers) -> Features:
        return Features(self.words[rows], self.meanings[rows], self.times[rows])


@dataclass(frozen=True)
class FeatureSpace:
    """What is ordinary at this event, so that features can stress what is not."""

    terms: TermWeights
    usual_meaning: Floats

    @classmethod
    def learn(cls, messages: Sequence[Message]) -> tuple[Self, Features]:
        """From words alone."""
        counts = _present_terms(messages)
        space = cls(_term_weights(counts, messages), np.zeros(0, np.float32))
        return space, space._features(messages, counts)

    def with_meanings(self, messages: Sequence[Message]) -> Self:
        # A few messages may all tell one story, which must not be taken for the background.
        total = meanings_of([message.text for message in messages]).sum(axis=0)
        return replace(self, usual_meaning=total / (len(messages) + TOO_FEW_TO_TELL))

    @classmethod
    def recall(cls, memory: Memory) -> Self:
        return cls(TermWeights.recall(memory), memory["usual_meaning"])

    def freeze(self) -> Memory:
        return {**vars(self.terms), "usual_meaning": self.usual_meaning}

    def features(self, messages: Sequence[Message]) -> Features:
        return self._features(messages, _present_terms(messages))

    def weights_of(self, keys: Sequence[str]) -> Floats:
        return self.terms.of(columns_of(keys))

    def _features(self, messages: Sequence[Message], counts: csr_matrix) -> Features:
        words = self.terms.vectors(counts)
        words.eliminate_zeros()
        meanings: Floats = np.zeros((len(messages), 0), np.float32)
        if self.usual_meaning.size:
            meanings = unit(meanings_of([message.text for message in messages]) - self.usual_meaning)
            meanings[np.diff(words.indptr) == 0] = 0  # To the encoder, all posts without words mean the same.
        return Features(words, meanings, np.array([message.time for message in messages], float))


def _present_terms(messages: Sequence[Message]) -> csr_matrix:
    counts = count_terms([keys_in(message.text) for message in messages])
    return with_values(counts, np.ones(counts.nnz))


def _term_weights(counts: csr_matrix, messages: Sequence[Message]) -> TermWeights:
    """The root of idf, since full idf lets a post's oddest word outweigh its subject; less for everyday words."""
    columns, frequencies = column_frequencies(counts)
    weights = np.sqrt(np.log((len(messages) + TOO_FEW_TO_TELL) / frequencies))
    widespread = frequencies > max(WIDESPREAD * len(messages), TOO_FEW_TO_TELL)
    weights[widespread] *= ~_are_background(counts[:, columns[:-1]], np.flatnonzero(widespread))
    everyday = np.log(_everyday_frequencies(columns, [message.text for message in messages]))
    weights *= np.interp(everyday, np.log(list(EVERYDAY_WEIGHTS)), list(EVERYDAY_WEIGHTS.values()))
    return TermWeights(columns.astype(np.int32), weights.astype(np.float32))


def _are_background(counts: csr_matrix, terms: Integers) -> NDArray[np.bool_]:
    """Whether texts say much the same with and without each term, as with the event's name, but not a big story's."""
    totals = np.asarray(counts.sum(axis=0)).ravel()
    everywhere = totals > EVERYWHERE * counts.shape[0]
    with_term = (counts[:, terms].T @ counts).toarray() * ~everywhere
    with_term[np.arange(len(terms)), terms] = 0
    without = totals * ~everywhere - with_term
    without[np.arange(len(terms)), terms] = 0
    return np.asarray(everywhere[terms] | ((unit(with_term) * unit(without)).sum(axis=1) > SAME_VOCABULARY))


def _everyday_frequencies(columns: Integers, texts: Sequence[PreparedText]) -> Floats:
    """That of each column's commonest word. A text of unknown language may be in any of the event's main ones."""
    sizes = Counter(text.language for text in texts)
    main = [language for language, size in sizes.items() if size >= MAIN_LANGUAGE * len(texts)]
    spellings = {
        (word, language)
        for text in texts
        if text.language in main
        for language in (main if text.language == UNKNOWN else [text.language])
        for word in text.content_words
    }
    frequencies = np.full(len(columns), RAREST)
    places = np.searchsorted(columns, columns_of(key_of(word) for word, _ in spellings))
    np.maximum.at(frequencies, places, [everyday_frequency(word, language) for word, language in spellings])
    return frequencies
