"""Any Hugging Face text classifier with sentiment labels, through the optional `hub` extra."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib.util import find_spec
from typing import Any

from analytics.sentiment.base import LABELS, Judgement, Opinion, Passage
from monitoring.errors import InputError
from monitoring.text.cleaning import HANDLE, URL

MAX_TOKENS = 256
_MEANINGS = {"neg": 0, "neu": 1, "pos": 2, "1 star": 0, "2 star": 0, "3 star": 1, "4 star": 2, "5 star": 2}


@dataclass(frozen=True)
class HubClassifier:
    """`source` is a name on the hub, or a folder. Such models judge whole posts, so entities get the post's label."""

    source: str

    def __post_init__(self) -> None:
        if not (find_spec("transformers") and find_spec("torch")):
            raise ValueError("Hugging Face models need an extra: pip install 'eventsense[hub]'")

    def classify(self, passages: Sequence[Passage]) -> list[Judgement]:
        pipeline, meanings = _load(self.source)
        judgements = []
        for passage in passages:  # One at a time, since padding would let its neighbours sway a close call.
            # Models trained on posts have seen handles and links in this form.
            text = HANDLE.sub("@user", URL.sub("http", passage.text))
            probabilities = [0.0] * len(LABELS)
            for answer in pipeline(
                text, top_k=None, function_to_apply="softmax", truncation=True, max_length=MAX_TOKENS
            ):
                probabilities[meanings[answer["label"]]] += answer["score"]
            overall = Opinion.most_likely(probabilities)
            judgements.append(Judgement(overall, (overall,) * len(passage.targets)))
        return judgements


def label_meanings(names: Sequence[str]) -> dict[str, int]:
    """Where each of a model's labels falls in `LABELS`."""
    if list(names) == ["LABEL_0", "LABEL_1", "LABEL_2"]:  # Unnamed, in the order that TweetEval set.
        return {name: index for index, name in enumerate(names)}
    meanings = {name: index for name in names for part, index in _MEANINGS.items() if part in name.lower()}
    if len(meanings) < len(names):
        raise ValueError(f"its labels ({', '.join(names)}) are not negative, neutral and positive, or stars")
    return meanings


@cache
def _load(source: str) -> tuple[Any, dict[str, int]]:
    from transformers import pipeline

    try:
        # Neither the model's own code nor pickled weights: both could run anything.
        loaded = pipeline(
            "text-classification", source, trust_remote_code=False, model_kwargs={"use_safetensors": True}
        )
        names = loaded.model.config.id2label
        return loaded, label_meanings([names[index] for index in sorted(names)])
    except (OSError, ValueError) as error:
        reason = str(error).partition("\n")[0]
        raise InputError(f"The sentiment model {source} cannot be used: {reason}") from error
