"""Prune the pretrained 250,000 word pieces and store their vectors at four bits a value."""

import re
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from sentencepiece import SentencePieceProcessor
from sentencepiece.sentencepiece_model_pb2 import ModelProto  # type: ignore[attr-defined]

from analytics.neural.vocabulary import MENTION, PIECES_FILE, VECTORS_FILE
from training.sentiment import pretrained

SIZE = 140_000
# The sixteen values that best stand for a standard normal variable (Lloyd-Max).
_HALF = np.array([0.1284, 0.3881, 0.6568, 0.9424, 1.2562, 1.6181, 2.0690, 2.7326], dtype=np.float32)
LEVELS = np.concatenate([-_HALF[::-1], _HALF])
ALWAYS_KEPT = re.compile(r"▁?.|.*[Ά-ώ].*")  # Single characters, so any text can be spelt, and all Greek.


def build(texts: Iterable[str]) -> None:
    """Keep the pieces that `texts` use, then the most frequent in the hundred pretraining languages."""
    proto = pretrained.file("sentencepiece.bpe.model").read_bytes()
    model, tokenizer = ModelProto.FromString(proto), SentencePieceProcessor(model_proto=proto)
    used = {piece for text in texts for piece in tokenizer.encode(text)}
    pieces = list(model.pieces)

    def priority(index: int) -> tuple[bool, float]:
        return index in used or bool(ALWAYS_KEPT.fullmatch(pieces[index].piece)), pieces[index].score

    kept = sorted(sorted(range(MENTION, len(pieces)), key=priority, reverse=True)[: SIZE - MENTION - 1])
    pruned = ModelProto(trainer_spec=model.trainer_spec, normalizer_spec=model.normalizer_spec)
    pruned.pieces.extend(pieces[:MENTION])
    pruned.pieces.add(piece="<mention>", type=ModelProto.SentencePiece.CONTROL)
    pruned.pieces.extend(pieces[index] for index in kept)
    PIECES_FILE.write_bytes(pruned.SerializeToString())

    # The pretrained table starts <s>, <pad>, </s>, <unk>, holds piece n in row n + 1, and has <mask> after them.
    table = pretrained.weights()["embeddings.word_embeddings.weight"].numpy()
    pronouns = [tokenizer.piece_to_id(piece) + 1 for piece in ("▁it", "▁this", "▁X")]
    mention = 0.8 * table[pronouns].mean(axis=0) + 0.6 * table[len(pieces) + 1]
    _save_vectors(np.vstack([table[[3, 0, 2]], mention, table[np.array(kept) + 1]]))


def _save_vectors(vectors: NDArray[np.float32]) -> None:
    scales = vectors.std(axis=1)
    codes = np.digitize(vectors / scales[:, None], (LEVELS[1:] + LEVELS[:-1]) / 2).astype(np.uint8)
    np.savez(VECTORS_FILE, codes=codes[:, 0::2] << 4 | codes[:, 1::2], scales=scales, levels=LEVELS)
