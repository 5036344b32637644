import numpy as np

from analytics.neural.encoder import DIMENSIONS, embed
from analytics.neural.vocabulary import UNKNOWN, vocabulary

TEXTS = ["The tickets are sold out", "Τα εισιτήρια εξαντλήθηκαν", "It is raining in the harbour", "", "word " * 500]


def test_rows_have_unit_length():
    vectors = embed(TEXTS)
    assert (vectors.shape, vectors.dtype) == ((len(TEXTS), DIMENSIONS), np.float32)
    np.testing.assert_allclose(np.linalg.norm(vectors, axis=1), 1, rtol=1e-5)


def test_a_translation_is_closer_than_another_subject():
    english, greek, weather = embed(TEXTS[:3])
    assert english @ greek > english @ weather + 0.4


def test_a_vector_does_not_depend_on_the_other_texts():
    texts = [f"Seat {number} is free" for number in range(10, 20)] + TEXTS
    np.testing.assert_array_equal(embed(texts), np.vstack([embed([text]) for text in texts]))


def test_no_texts_give_no_rows():
    assert embed([]).shape == (0, DIMENSIONS)


def test_an_emoji_outside_the_vocabulary_is_read_as_its_name():
    words = vocabulary()
    assert words.pieces.piece_to_id("🥱") == UNKNOWN
    assert words.encode("so 🥱") == words.encode("so yawning face")
