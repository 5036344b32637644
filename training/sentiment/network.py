"""The transformer in torch, with a sentiment head at each of several depths."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from analytics.neural.vocabulary import MAX_PIECES
from training.sentiment import pretrained

WIDTH, HEADS, LAYERS = 384, 12, 12
EXITS = (4, 6, 8, 10, 12)


def _pretrained(module: nn.Module, *names: str) -> None:
    weights = pretrained.weights()
    module.load_state_dict(
        {part: torch.cat([weights[f"{name}.{part}"] for name in names]) for part in ("weight", "bias")}
    )


class Layer(nn.Module):
    def __init__(self, index: int) -> None:
        super().__init__()
        self.query_key_value, self.mix = nn.Linear(WIDTH, 3 * WIDTH), nn.Linear(WIDTH, WIDTH)
        self.widen, self.narrow = nn.Linear(WIDTH, 4 * WIDTH), nn.Linear(4 * WIDTH, WIDTH)
        self.attention_norm, self.output_norm = nn.LayerNorm(WIDTH, eps=1e-12), nn.LayerNorm(WIDTH, eps=1e-12)
        name = f"encoder.layer.{index}"
        _pretrained(self.query_key_value, *(f"{name}.attention.self.{part}" for part in ("query", "key", "value")))
        _pretrained(self.mix, f"{name}.attention.output.dense")
        _pretrained(self.attention_norm, f"{name}.attention.output.LayerNorm")
        _pretrained(self.widen, f"{name}.intermediate.dense")
        _pretrained(self.narrow, f"{name}.output.dense")
        _pretrained(self.output_norm, f"{name}.output.LayerNorm")

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        query, key, value = self.query_key_value(states).unflatten(-1, (3, HEADS, -1)).permute(2, 0, 3, 1, 4)
        with torch.autocast("cpu", enabled=False):  # For matrices this small, float32 is the faster.
            attended = functional.scaled_dot_product_attention(
                query.float(), key.float(), value.float(), present[:, None, None, :]
            )
        states = self.attention_norm(states + self.mix(attended.transpose(1, 2).flatten(2)))
        output: Tensor = self.output_norm(states + self.narrow(functional.gelu(self.widen(states))))
        return output


class Network(nn.Module):
    """Takes word vectors, which stay frozen so that the sentence encoder can share them."""

    def __init__(self) -> None:
        super().__init__()
        weights = pretrained.weights()
        positions = weights["embeddings.position_embeddings.weight"][: MAX_PIECES + 2]
        self.positions = nn.Parameter(positions + weights["embeddings.token_type_embeddings.weight"][0])
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        _pretrained(self.norm, "embeddings.LayerNorm")
        self.layers = nn.ModuleList(Layer(index) for index in range(LAYERS))
        self.heads = nn.ModuleDict({str(depth): nn.Linear(WIDTH, 9) for depth in EXITS})

    def forward(self, vectors: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
        """Logits of the post (exit, post, label) and toward each token (exit, post, token, label).

        A head gives each token nine scores: its vote on the post, its vote on all mentions, and its own logits.
        """
        states, exits = self.norm(vectors + self.positions[: vectors.shape[1]]), []
        for depth, layer in enumerate(self.layers, 1):
            states = layer(states, present)
            if depth in EXITS:
                exits.append(self.heads[str(depth)](states).float())
        scores = torch.stack(exits)
        votes = (scores[..., :6] * present[..., None]).sum(dim=2) / present.sum(dim=1, keepdim=True)
        return votes[..., :3], votes[:, :, None, 3:] + scores[..., 6:]
