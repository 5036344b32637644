"""The pretrained model that everything here starts from."""

from functools import cache
from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

NAME = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"


def file(name: str) -> Path:
    return Path(hf_hub_download(NAME, name))


@cache
def weights() -> dict[str, torch.Tensor]:
    return dict(load_file(file("model.safetensors")))
