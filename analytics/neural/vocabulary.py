"""Word pieces and their vectors, shared by the sentiment network and the sentence encoder."""

import unicodedata
from functools import cache

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor

from analytics.neural import WEIGHTS, Floats

UNKNOWN, START, END, MENTION = range(4)
MAX_PIECES = 126  # What the networks read at once, between START and END.
PIECES_FILE, VECTORS_FILE = WEIGHTS / "pieces.model", WEIGHTS / "vectors.npz"


class Vocabulary:
    """Vectors are stored at four bits a value: two indexes into `levels` per byte, and a scale per piece."""

    def __init__(self) -> None:
        self.pieces = SentencePieceProcessor(model_proto=PIECES_FILE.read_bytes())
        with np.load(VECTORS_FILE) as stored:
            self._codes, self._scales, levels = stored["codes"], stored["scales"], stored["levels"]
        byte = np.arange(256)
        self._pairs = np.stack([levels[byte >> 4], levels[byte & 15]], axis=1)

    def encode(self, text: str) -> list[int]:
        """Piece ids. An emoji that is newer than the vocabulary is read as its name."""
        ids: list[int] = self.pieces.encode(text)
        if UNKNOWN in ids:
            ids = self.pieces.encode("".join(map(self._readable, text)))
        return ids

    def _readable(self, character: str) -> str:
        if unicodedata.category(character) == "So" and self.pieces.piece_to_id(character) == UNKNOWN:
            return f" {unicodedata.name(character).lower()} "
        return character

    def vectors(self, ids: NDArray[np.integer]) -> Floats:
        """One vector for each id, on a new last axis."""
        vectors: Floats = self._pairs.take(self._codes[ids], axis=0).reshape(*ids.shape, -1)
        vectors *= self._scales[ids][..., None]
        return vectors


@cache
def vocabulary() -> Vocabulary:
    return Vocabulary()
