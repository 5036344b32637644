import json
from importlib.util import find_spec

import pytest

from analytics.sentiment import hub
from analytics.sentiment.hub import HubClassifier, label_meanings
from monitoring.errors import InputError
from tests.analytics.sentiment.passages import about

needs_extra = pytest.mark.skipif(not find_spec("transformers"), reason="needs the hub extra")
STARS = ["1 star", "2 stars", "3 stars", "4 stars", "5 stars"]


@pytest.fixture
def folder(tmp_path):
    """A real, tiny model that gives every text the odds 1:1:2:2:4 for one to five stars."""
    import torch
    from transformers import BertConfig, BertForSequenceClassification

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]
    (tmp_path / "vocab.txt").write_text("\n".join(pieces))
    config = BertConfig(
        vocab_size=len(pieces),
        hidden_size=12,
        num_hidden_layers=1,
        intermediate_size=8,
        id2label=dict(enumerate(STARS)),
    )
    model = BertForSequenceClassification(config)
    model.classifier.weight.data.zero_()
    model.classifier.bias.data = torch.tensor([1.0, 1, 2, 2, 4]).log()
    model.save_pretrained(tmp_path)
    return tmp_path


@pytest.mark.parametrize(
    ("names", "meanings"),
    [
        (["Positive", "Neutral", "Negative"], [2, 1, 0]),
        (["NEG", "POS"], [0, 2]),
        (["LABEL_0", "LABEL_1", "LABEL_2"], [0, 1, 2]),
        (STARS, [0, 0, 1, 2, 2]),
    ],
)
def test_the_usual_names_of_labels(names, meanings):
    assert label_meanings(names) == dict(zip(names, meanings, strict=True))


def test_labels_that_are_not_sentiment_are_refused():
    with pytest.raises(ValueError, match="joy, anger"):
        label_meanings(["joy", "anger"])


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setattr(hub, "find_spec", lambda name: None)
    with pytest.raises(ValueError, match=r"eventsense\[hub\]"):
        HubClassifier("some/model")


@needs_extra
def test_a_model_in_a_folder(folder):
    short, long = HubClassifier(str(folder)).classify([about("Tide rocks", "Tide"), about("word " * 2000)])
    assert short.overall.probabilities == long.overall.probabilities == pytest.approx((0.2, 0.2, 0.6))
    assert short.toward == (short.overall,)


@needs_extra
def test_the_code_of_a_model_is_never_run(folder):
    (folder / "own.py").write_text(f"open({str(folder / 'ran')!r}, 'w')")
    own_code = {"AutoConfig": "own.Config", "AutoModelForSequenceClassification": "own.Model"}
    (folder / "config.json").write_text(json.dumps({"model_type": "own", "auto_map": own_code}))
    with pytest.raises(InputError, match="custom code"):
        HubClassifier(str(folder)).classify([about("Hello")])
    assert not (folder / "ran").exists()
