"""Train the named-entity model that ships in `monitoring/text/names_model`, and score it.

    python -m training.names DATA_FOLDER [--score-only]

The folder holds the Broad Twitter Corpus and WNUT-17 as {btc,wnut17}-{train,dev,test}.conll.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from pathlib import Path

import spacy
from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example
from spacy.util import fix_random_seed, minibatch

from monitoring.text.names import MODEL, generalise

CORPORA = ("btc", "wnut17")
# WNUT's products and creative works are none of the three classes.
CLASSES = {
    **dict.fromkeys(("PER", "person"), "PER"),
    **dict.fromkeys(("ORG", "corporation", "group"), "ORG"),
    **dict.fromkeys(("LOC", "location"), "LOC"),
}
EPOCHS = 10
LOWER_CASED = 0.15  # share of posts, since many people type names without capitals

NETWORK = {
    "@architectures": "spacy.TransitionBasedParser.v2",
    "state_type": "ner",
    "extra_state_tokens": False,
    "hidden_width": 64,
    "maxout_pieces": 2,
    "use_upper": True,
    "tok2vec": {
        "@architectures": "spacy.HashEmbedCNN.v2",
        "width": 64,
        "depth": 2,
        "embed_size": 4000,
        "window_size": 1,
        "maxout_pieces": 2,
        "subword_features": True,
        "pretrained_vectors": None,
    },
}

Tagged = list[tuple[str, str]]


def read_posts(path: Path) -> Iterator[Tagged]:
    post: Tagged = []
    for line in [*path.read_text(encoding="utf-8").split("\n"), ""]:
        word, _, tag = line.partition("\t")
        if not word.strip():
            if post and not tag.strip():
                yield post
                post = []
            continue
        tag = f"{tag[:2]}{CLASSES[tag[2:]]}" if tag[2:] in CLASSES else "O"
        if post and post[-1][0] == "@":  # BTC splits a handle in two, and tags both halves as a beginning
            word = post.pop()[0] + word
        if tag[0] == "I" and not (post and post[-1][1][2:] == tag[2:]):
            tag = f"B{tag[1:]}"
        post.append((word, tag))


def example(nlp: Language, post: Tagged, *, lower_case: bool = False) -> Example:
    words = [word.lower() if lower_case else word for word, _ in post]
    return Example(generalise(Doc(nlp.vocab, words)), Doc(nlp.vocab, words, ents=[tag for _, tag in post]))


def f1(nlp: Language, posts: Sequence[Tagged], *, handles: bool = True) -> float:
    """Exact spans and classes. Handles are easy to spot and useless as keywords, so they can be left out."""
    examples = [example(nlp, post) for post in posts]
    true, found = (
        {
            (number, name.start, name.end, name.label_)
            for number, doc in enumerate(docs)
            for name in doc.ents
            if handles or not name.text.startswith("@")
        }
        for docs in ([each.reference for each in examples], nlp.pipe(each.predicted for each in examples))
    )
    return 2 * len(true & found) / (len(true) + len(found))


def train(folder: Path) -> None:
    """Saves the epoch that does best on the development files."""
    fix_random_seed(0)
    posts = [post for corpus in CORPORA for post in read_posts(folder / f"{corpus}-train.conll")]
    development = [post for corpus in CORPORA for post in read_posts(folder / f"{corpus}-dev.conll")]
    nlp = spacy.blank("en")
    nlp.meta |= {"name": "names", "description": "Persons, organisations and places in short posts."}
    nlp.add_pipe("ner", config={"model": NETWORK})
    optimizer = nlp.initialize(lambda: [example(nlp, post) for post in posts[:1000]])
    best = 0.0
    for epoch in range(EPOCHS):
        random.shuffle(posts)
        optimizer.learn_rate = 0.003 * (1 - epoch / EPOCHS)
        for batch in minibatch(posts, 32):
            examples = [example(nlp, post, lower_case=random.random() < LOWER_CASED) for post in batch]
            nlp.update(examples, sgd=optimizer, drop=0.3)
        score = f1(nlp, development, handles=False)
        print(f"epoch {epoch + 1}: development F1 {score:.3f}", flush=True)
        if score > best:
            best = score
            nlp.to_disk(MODEL, exclude=["vocab"])  # the vocabulary would carry the corpora's words


def report_scores(folder: Path) -> None:
    nlp = spacy.load(MODEL, exclude=["vocab"])
    for corpus in CORPORA:
        posts = list(read_posts(folder / f"{corpus}-test.conll"))
        print(f"{corpus} test: F1 {f1(nlp, posts):.3f}, without handles {f1(nlp, posts, handles=False):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--score-only", action="store_true")
    arguments = parser.parse_args()
    if not arguments.score_only:
        train(arguments.folder)
    report_scores(arguments.folder)


if __name__ == "__main__":
    main()
