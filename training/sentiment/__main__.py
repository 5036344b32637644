"""Rebuild the sentiment model and the sentence encoder: python -m training.sentiment DATA_FOLDER CHECKPOINT_FOLDER"""

import argparse
import logging
import random
from itertools import chain
from pathlib import Path

import numpy as np
import torch

from analytics.neural.encoder import ENCODER_FILE
from analytics.neural.wording import plain
from analytics.sentiment.neural import NGRAMS_FILE, STAGE_FILES
from training.sentiment import corpus, exporting, fitting, vocabulary
from training.sentiment.calibrating import calibrate
from training.sentiment.composing import WRITTEN_LANGUAGES, Written, as_keyword, joined_posts
from training.sentiment.corpus import Example
from training.sentiment.lexical import fit_ngrams
from training.sentiment.network import Network
from training.sentiment.rounds import ROUNDS

STEPS = ("vocabulary", "encoder", "ngrams", "network", "calibration")


def trained_network(sets: dict[str, list[Example]], checkpoints: Path) -> Network:
    """Run the rounds that have no checkpoint yet."""
    checkpoints.mkdir(parents=True, exist_ok=True)
    network = Network()
    for seed, round_ in enumerate(ROUNDS):
        checkpoint = checkpoints / f"round-{seed + 1}.pt"
        if checkpoint.exists():
            network.load_state_dict(torch.load(checkpoint, weights_only=True))
            continue
        random.seed(seed)
        torch.manual_seed(seed)
        fitting.fit_round(network, fitting.optimiser_for(network), round_.examples(sets), round_.pace)
        torch.save(network.state_dict(), checkpoint)
    return network


def range_samples(sets: dict[str, list[Example]]) -> list[fitting.Encoded]:
    """Posts of every kind, from which the ranges of the integer layers are taken."""
    chooser = random.Random(0)
    return fitting.encode([example for examples in sets.values() for example in chooser.sample(examples, 50)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds sentiment/")
    parser.add_argument("checkpoints", type=Path, help="a folder outside the repository; a stopped run resumes from it")
    parser.add_argument("--only", nargs="+", choices=STEPS, default=STEPS)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    folder = arguments.data / "sentiment"
    sets = corpus.training_sets(folder)
    public = list(chain(*sets.values()))

    if "vocabulary" in arguments.only:
        vocabulary.build(plain(example.text) for example in public)
    if "encoder" in arguments.only:
        exporting.export_encoder(range_samples(sets), ENCODER_FILE)
    if "ngrams" in arguments.only:
        random.seed(0)
        written = [example for code in WRITTEN_LANGUAGES for example in Written(code).singles()]
        model = fit_ngrams([*map(as_keyword, public), *written])
        np.savez_compressed(NGRAMS_FILE, **{name: values.astype(np.float16) for name, values in vars(model).items()})
    if "network" in arguments.only:
        exporting.export_stages(trained_network(sets, arguments.checkpoints), range_samples(sets), STAGE_FILES)
    if "calibration" in arguments.only:
        random.seed(0)
        held_out = corpus.validation_sets(folder)
        calibrate([*map(as_keyword, chain(*held_out.values())), *joined_posts(held_out["targeted"], 400)])


if __name__ == "__main__":
    main()
