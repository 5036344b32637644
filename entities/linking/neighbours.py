"""What a name-like word right beside a sighting says about it, as a factor on its odds."""

from rapidfuzz.distance import OSA

from entities.linking.forms import WHOLE_NAMES, Form, Shape
from entities.linking.sightings import Look
from monitoring.text.greeklish import to_greeklish

IN_LONGER_NAME = 0.01
_BESIDE_A_NAME = 0.3
_REST_OF_THE_NAME = 5.0


def neighbour_factor(look: Look, form: Form) -> float:
    before, after = look.name_before, look.name_after
    if not (before or after):
        return 1.0
    for word in form.subject.words:
        if word not in form.words and (_is_nickname(before, word) or _is_slip(after, word)):
            return _REST_OF_THE_NAME
    if form.shape is Shape.SURNAME:
        return IN_LONGER_NAME if before else _BESIDE_A_NAME
    if form.shape is Shape.FIRST_NAME:
        return IN_LONGER_NAME if after else _BESIDE_A_NAME
    return _BESIDE_A_NAME if form.shape in WHOLE_NAMES and len(form.words) > 1 else IN_LONGER_NAME


def _is_nickname(written: str, word: str) -> bool:
    """It starts alike, in either alphabet."""
    return bool(written) and to_greeklish(written)[:2] == to_greeklish(word)[:2]


def _is_slip(written: str, word: str) -> bool:
    return written[:1] == word[0] and OSA.distance(written, word) <= len(word) / 3
