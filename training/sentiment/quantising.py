"""Turn linear layers into 8-bit integer ones whose ranges are fixed in advance.

Ranges taken from each batch, as is usual, would make a post's result depend on its neighbours.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

from training.sentiment.network import Network

WEIGHT_LIMIT = 63  # Seven bits: processors without VNNI overflow on eight.


@dataclass
class Observed:
    """What went into a linear layer on sample posts."""

    low: Tensor
    high: Tensor
    products: Tensor

    def add(self, rows: Tensor) -> None:
        self.low, self.high = self.low.minimum(rows.amin(dim=0)), self.high.maximum(rows.amax(dim=0))
        self.products += rows.T @ rows


@dataclass(frozen=True)
class Quantised:
    """The layer is `(round(x * gains) @ weights) * scales + bias`, with `zero` added to keep the input a byte."""

    gains: Tensor
    zero: int
    weights: Tensor
    scales: Tensor
    bias: Tensor


@torch.no_grad()
def quantise(network: Network, samples: Iterable[tuple[Tensor, Tensor]]) -> dict[nn.Module, Quantised]:
    """Every linear layer of the transformer, given sample inputs to the network."""
    observed = {
        layer: Observed(torch.zeros(size := layer.in_features), torch.zeros(size), torch.zeros(size, size))
        for layer in network.layers.modules()
        if isinstance(layer, nn.Linear)
    }
    hooks = [
        layer.register_forward_pre_hook(lambda layer, inputs: observed[layer].add(inputs[0].flatten(0, 1)))
        for layer in observed
    ]
    for sample in samples:
        network(*sample)
    for hook in hooks:
        hook.remove()
    return {layer: _quantised(layer, seen) for layer, seen in observed.items()}


def _quantised(layer: nn.Linear, seen: Observed) -> Quantised:
    # SmoothQuant (Xiao et al. 2023): the weights take over part of the range of the few very large inputs.
    peaks = seen.high.maximum(-seen.low)
    gains = peaks.clamp(min=peaks.median()) ** -0.7
    low, high = (seen.low * gains).min(), (seen.high * gains).max()
    gains *= 255 / (high - low)
    weights = layer.weight.T / gains[:, None]
    scales = weights.abs().amax(dim=0) / WEIGHT_LIMIT
    rounded = _round_together(weights / scales, seen.products * gains * gains[:, None])
    return Quantised(gains, round(float(-low * 255 / (high - low))), rounded, scales, layer.bias)


def _round_together(weights: Tensor, products: Tensor) -> Tensor:
    """GPTQ (Frantar et al. 2023): round one input's weights at a time, and let the rest make up for the error."""
    damped = products + 0.01 * products.diagonal().mean() * torch.eye(len(products))
    spread = torch.linalg.cholesky(torch.linalg.inv(damped.double()), upper=True).float()
    weights = weights.contiguous()
    for index, row in enumerate(weights):
        error = (row - row.round().clamp(-WEIGHT_LIMIT, WEIGHT_LIMIT)) / spread[index, index]
        weights[index:].addr_(spread[index, index:], error, alpha=-1)
    return weights.round().to(torch.int8)
