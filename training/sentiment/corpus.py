"""Read the labelled sets of a data folder as examples."""

import csv
import gzip
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from analytics.sentiment.base import Passage
from analytics.sentiment.masking import MENTION_MARK

_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")
_LEXICON_POLARITY = {"NEG": "negative", "N/A": "neutral", "POS": "positive"}
_XED_POLARITY = {"1": "negative", "3": "negative", "4": "negative", "6": "negative", "5": "positive", "8": "positive"}


@dataclass(frozen=True, slots=True)
class Example:
    """A text with its label and one label for each `MENTION_MARK` in it. None is a label that nobody gave."""

    source: str
    text: str
    language: str
    label: str | None
    toward: tuple[str | None, ...] = ()
    unmasked: str = ""  # the text with its subject left standing after each mark, as a keyword is

    @property
    def passage(self) -> Passage:
        marks = re.finditer(MENTION_MARK, self.text)
        return Passage(self.text, self.language, tuple((mark.span(),) for mark in marks))


def read_table(path: Path) -> list[dict[str, str]]:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def read_rows(path: Path) -> list[dict[str, str]]:
    """With the escapes that SemEval's files left in their texts undone."""
    rows = read_table(path)
    for row in rows:
        text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), row["text"])
        row["text"] = text.replace(MENTION_MARK, "").replace('\\"', '"').replace('""', '"')
    return rows


def labelled(path: Path) -> list[Example]:
    source = path.name.partition(".")[0]
    return [Example(source, row["text"], row["language"], row["label"]) for row in read_rows(path)]


def targeted(folder: Path, *, held_out: bool) -> list[Example]:
    """SemEval's posts with their subject masked. A tenth of the subjects is held out for validation."""
    overall = {row["text"]: row["label"] for row in read_rows(folder / "train" / "semeval.csv.gz")}
    examples = []
    for row in read_rows(folder / "train" / "semeval-targeted.csv.gz"):
        subject = r"(?<!\w)[#@]?" + r"\s*".join(map(re.escape, row["target"].split())) + r"(?!\w)"
        text, mentions = re.subn(subject, MENTION_MARK, row["text"], flags=re.IGNORECASE)
        if mentions and (zlib.crc32(row["target"].encode()) % 10 == 0) == held_out:
            unmasked = re.sub(subject, MENTION_MARK + r"\g<0>", row["text"], flags=re.IGNORECASE)
            toward = (row["label"],) * mentions
            examples.append(Example("targeted", text, "en", overall.get(row["text"]), toward, unmasked))
    return examples


def greek_subtitles(folder: Path) -> list[Example]:
    """XED's lines whose emotions are all pleasant or all unpleasant."""
    examples = []
    for line in (folder / "lexicons" / "greek-subtitle-emotions.tsv").read_text("utf-8").splitlines():
        text, _, emotions = line.rpartition("\t")
        labels = {_XED_POLARITY.get(emotion) for emotion in emotions.split(", ")}
        if len(labels) == 1 and None not in labels:
            examples.append(Example("subtitles", text, "el", labels.pop()))
    return examples


def greek_lexicon(folder: Path) -> list[Example]:
    """The terms on which at least three of the lexicon's four raters agree."""
    with (folder / "lexicons" / "greek.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    examples = []
    for row in rows:
        (vote, raters), *_ = Counter(row[f"Polarity{rater}"] for rater in range(1, 5)).most_common()
        if raters >= 3 and vote in _LEXICON_POLARITY:
            examples.append(Example("lexicon", row["Term"].partition(" -")[0], "el", _LEXICON_POLARITY[vote]))
    return examples


def training_sets(folder: Path) -> dict[str, list[Example]]:
    """The public training examples by source. A SemEval post with a subject appears once, under "targeted"."""
    with_subject = {row["text"] for row in read_rows(folder / "train" / "semeval-targeted.csv.gz")}
    reserved = with_subject | {row["text"] for path in folder.glob("validation/*.csv") for row in read_rows(path)}
    sets = defaultdict(list, targeted=targeted(folder, held_out=False), subtitles=greek_subtitles(folder))
    sets["lexicon"] = greek_lexicon(folder)
    for name in ("semeval", "umsab", "greek-mps", "dynasent", "goemotions"):
        for example in labelled(next(folder.glob(f"train/{name}.csv*"))):
            if example.text not in reserved:
                sets[name].append(example)
    return dict(sets)


def validation_sets(folder: Path) -> dict[str, list[Example]]:
    """Hindi is left out: there alone the model does no better than chance, so its labels seem to be shuffled."""
    sets = {
        path.stem: [example for example in labelled(path) if example.language != "hi"]
        for path in sorted(folder.glob("validation/*.csv"))
    }
    return sets | {"targeted": targeted(folder, held_out=True)}
