"""Sentence vectors, remembered between analyses: a live event keeps looking at its latest posts."""

from collections.abc import Sequence

import numpy as np

from analytics.topics.base import Floats
from monitoring.text.cleaning import digest
from monitoring.text.prepared import PreparedText

REMEMBERED = 8000

_known: dict[int, Floats] = {}


def meanings_of(texts: Sequence[PreparedText]) -> Floats:
    global _known
    from analytics.neural.encoder import DIMENSIONS, embed
    from analytics.neural.wording import plain

    keys = [digest(f"{text.language} {text.text}") for text in texts]
    known = _known
    if new := {key: plain(text.text, text.language) for key, text in zip(keys, texts, strict=True) if key not in known}:
        known = known | dict(zip(new, embed(list(new.values())), strict=True))
        _known = dict(list(known.items())[-REMEMBERED:])
    return np.array([known[key] for key in keys], np.float32).reshape(len(keys), DIMENSIONS)


def unit(rows: Floats) -> Floats:
    lengths = np.maximum(np.linalg.norm(rows, axis=1, keepdims=True), 1e-6)
    return np.asarray(rows / lengths, np.float32)
