"""Fine-tune the network, one round of examples at a time."""

import logging
import random
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from torch.nn.utils.rnn import pad_sequence

from analytics.neural.vocabulary import END, MAX_PIECES, START, vocabulary
from analytics.sentiment.base import LABELS
from analytics.sentiment.masking import mask
from training.sentiment.corpus import Example
from training.sentiment.network import EXITS, LAYERS, Network

logger = logging.getLogger(__name__)

UNLABELLED = -100
BATCH_TOKENS = 1100
LEARNING_RATE, LAYER_DECAY, WARM_UP_STEPS = 1.5e-4, 0.93, 100
EXIT_WEIGHTS = torch.tensor([0.2, 0.3, 0.3, 0.2, 1.0])
WORD_DROPOUT = 0.04
HAS_BFLOAT16 = bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # Emulated, it is many times slower than float32.


@dataclass(frozen=True, slots=True)
class Encoded:
    ids: Tensor
    label: int
    toward: Tensor  # A label for each token.
    prior: Tensor  # The log frequency of each label in the example's source: for posts, then for mentions.


def encode(examples: Sequence[Example]) -> list[Encoded]:
    counts: defaultdict[tuple[str, str], Counter[tuple[int, str | None]]] = defaultdict(Counter)
    for example in examples:
        counts[example.source, example.language].update([(0, example.label), *((1, x) for x in example.toward)])
    priors = {
        source: torch.tensor([[count[kind, label] + 1.0 for label in LABELS] for kind in (0, 1)]).log()
        for source, count in counts.items()
    }
    encoded = []
    for example in examples:
        masked = mask(example.passage)
        ids = [START, *masked.ids[:MAX_PIECES], END]
        toward = [UNLABELLED] * len(ids)
        for label, (position,) in zip(example.toward, masked.mentions, strict=True):
            if position < MAX_PIECES:
                toward[position + 1] = _index(label)
        prior = priors[example.source, example.language]
        encoded.append(Encoded(torch.tensor(ids), _index(example.label), torch.tensor(toward), prior))
    return encoded


def _index(label: str | None) -> int:
    return LABELS.index(label) if label else UNLABELLED


def batches(examples: Sequence[Encoded]) -> Iterator[list[Encoded]]:
    """Examples of nearly the same length, so that little time goes on padding."""
    batch: list[Encoded] = []
    for example in sorted(examples, key=lambda example: len(example.ids)):
        if (len(batch) + 1) * len(example.ids) > BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(example)
    yield batch


def inputs(batch: Sequence[Encoded]) -> tuple[Tensor, Tensor]:
    ids = pad_sequence([example.ids for example in batch], batch_first=True, padding_value=-1)
    return torch.from_numpy(vocabulary().vectors(ids.numpy())), ids >= 0


def _exit_loss(logits: Tensor, labels: Tensor) -> Tensor:
    """Every exit learns the labels, and the earlier ones also learn the last one's doubts."""
    labelled = labels != UNLABELLED
    log_probabilities = logits[:, labelled].log_softmax(dim=-1)
    wanted = functional.one_hot(labels[labelled], len(LABELS)).float().repeat(len(EXITS), 1, 1)
    wanted[:-1] = (wanted[:-1] + log_probabilities[-1].detach().exp()) / 2
    return -(wanted * log_probabilities).sum(dim=(1, 2)) @ EXIT_WEIGHTS


def _loss(network: Network, batch: Sequence[Encoded]) -> Tensor:
    vectors, present = inputs(batch)
    toward = pad_sequence([example.toward for example in batch], batch_first=True, padding_value=UNLABELLED)
    vectors[(torch.rand(present.shape) < WORD_DROPOUT) & (toward == UNLABELLED)] = 0
    with torch.autocast("cpu", torch.bfloat16, enabled=HAS_BFLOAT16):
        post_logits, token_logits = network(vectors, present)
    # Adding each source's label frequencies here keeps them out of the network, which then favours no label.
    priors = torch.stack([example.prior for example in batch])
    post_loss = _exit_loss(post_logits + priors[:, 0], torch.tensor([example.label for example in batch]))
    return (post_loss + 0.7 * _exit_loss(token_logits + priors[:, None, 1], toward)) / 32


def optimiser_for(network: Network) -> torch.optim.Optimizer:
    groups = [
        {"params": [network.positions, *network.norm.parameters()], "share": 0.3},
        {"params": network.heads.parameters(), "share": 5.0},
    ]
    for depth, layer in enumerate(network.layers, 1):
        groups.append({"params": layer.parameters(), "share": LAYER_DECAY ** (LAYERS - depth)})
    return torch.optim.AdamW(groups, betas=(0.9, 0.99), weight_decay=0.01, fused=True)


def fit_round(
    network: Network, optimiser: torch.optim.Optimizer, examples: Sequence[Example], pace: tuple[float, float]
) -> None:
    """One pass, with the learning rate going from the first share of its peak to the second."""
    steps = list(batches(encode(random.sample(examples, len(examples)))))
    random.shuffle(steps)
    losses = []
    for step, (batch, share) in enumerate(zip(steps, np.linspace(*pace, len(steps)), strict=True), 1):
        for group in optimiser.param_groups:
            group["lr"] = LEARNING_RATE * group["share"] * float(share) * min(1, step / WARM_UP_STEPS)
        loss = _loss(network, batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), 2.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 50 == 0:
            logger.info("step %d of %d, loss %.3f", step, len(steps), np.mean(losses[-50:]))
