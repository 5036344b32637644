"""A title that can be understood alone: the clearest sentence that says what most of a group's posts say."""

import html
import re
import textwrap
from collections import Counter, defaultdict
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from itertools import islice

from analytics.topics.base import Description
from analytics.topics.terms import key_of, keys_in, split_tag
from monitoring.text.cleaning import HANDLE, HASHTAG, URL, fold
from monitoring.text.prepared import PreparedText
from monitoring.text.tokens import is_stop_word, words

KEYWORDS = 8
CANDIDATE_POSTS = 25
LONGEST = 120  # characters
FEWEST_WORDS, MOST_WORDS = 6, 15  # of a title that reads easily

_PASSED_ON = re.compile(rf"(?:\b(?:RT|MT|(?i:via))\s*|[“\"]){HANDLE.pattern}:?|^(?:\W*{HANDLE.pattern}:?)+")
_SENTENCE_END = re.compile(r"(?<=[\w)\"”»]{3}[.!?;])\s+|(?<=[.!?]{2})\s+|(?<=…)\s+|\s+[|–—-]+\s+|\n")
_OPENING = re.compile(r"^[^\w\"“«'#@¿¡($€£\[]*(?:#\w+[^\w\"“«#]+(?=[#A-ZΑ-Ω\"“«]))*")
_LAST_TAG = re.compile(r"(?:#|(?<!\w)@)\w+$")
_ARTICLES_AND_PREPOSITIONS = """
    the a an at of for on in to with and about from el la los las de del en con y o os as do da no na le les du au
    der die das den dem im am bei il di ο η το οι τα τη την τον του τησ των στο στη στην στον στα για με και απο
"""
_LEADING_ON = frozenset(_ARTICLES_AND_PREPOSITIONS.split())
_LOOSE_END = re.compile(r"(?<=[\w\"”»')\]!?…%.])[^\w\"”»')\]!?…%.]+$")
_CUT_OFF = re.compile(r"(?:\.\.\.|…)$")
# A sentence that needs its speaker, or the sentence before it. Other languages rely on the remaining signs.
_PERSONAL = re.compile(r"\b(?:i|im|my|me|you|your|u|we|lol|omg|lmao|(?:ha){2,}|μου|σου|σασ|εγω)\b")
_REFERS_BACK = re.compile(r"\W*(?:he|she|it|they|this|that|his|her|and|but|so|also|και|αλλα|αυτ\w+)\b")

Weights = Callable[[Sequence[str]], Iterable[float]]


def describe(
    texts: Sequence[PreparedText], weights: Weights | None = None, reposted: Container[int] = ()
) -> Description:
    """Title and keywords for one or more texts, the most typical first.

    `weights` says how telling each key is. `reposted` holds the positions of texts that others passed on.
    """
    counts = Counter(key for text in texts for key in dict.fromkeys(keys_in(text)))
    telling = dict(zip(counts, weights(list(counts)), strict=True)) if weights else dict.fromkeys(counts, 1.0)
    # What only one post says is hardly what the group says.
    worth = {key: (count - 0.8) * float(telling[key]) for key, count in counts.items()}
    languages = Counter(text.language for text in texts)

    def merit(rank: int, line: str) -> float:
        language = texts[rank].language
        said = sum(worth.get(key, 0) for key in dict.fromkeys(map(key_of, words(fold(line)))))
        standing = languages[language] ** 0.5 * (1.3 if rank in reposted else 1) / (1 + 2 * rank / len(texts))
        return float(said * _clarity(line, language) * standing)

    lines = [(rank, line) for rank, text in enumerate(texts[:CANDIDATE_POSTS]) for line in _lines(text)]
    quoted, title = max(lines, key=lambda each: merit(*each), default=(0, ""))
    ranked = sorted((key for key in counts if worth[key] > 0 and len(key) > 1), key=lambda key: -worth[key])
    keywords = _as_written([key for key in ranked if counts[key] > 1] or ranked, texts)
    return Description(_shorten(title) or ", ".join(keywords), keywords, quoted)


def headline(text: PreparedText) -> str:
    """A whole post as a title: one line, without links, repost marks, or tags and handles at its ends."""
    return _shorten(next(_lines(text), ""))


def _lines(text: PreparedText) -> Iterator[str]:
    """The post, its first two sentences, and each sentence alone."""
    own_words = _PASSED_ON.sub("\n", URL.sub("\n", html.unescape(text.text[: LONGEST * 5])))
    sentences = _SENTENCE_END.split(own_words)
    second_end = next(islice(_SENTENCE_END.finditer(own_words), 1, None), None)
    lines = dict.fromkeys([own_words, own_words[: second_end.start()] if second_end else "", *sentences])
    return filter(None, map(_tidy, lines))


def _tidy(line: str) -> str:
    line = _LOOSE_END.sub("", _OPENING.sub("", " ".join(line.split())))
    while tag := _LAST_TAG.search(line):
        before = line[: tag.start()].rstrip()
        if fold(before.rpartition(" ")[2]) in _LEADING_ON:  # "on stage at the #Apollon"
            break
        line = _LOOSE_END.sub("", before)
    line = HASHTAG.sub(lambda tag: split_tag(tag[1]), line if _CUT_OFF.search(line) else line.rstrip("."))
    return line.replace('"', "") if line.count('"') % 2 else line


def _clarity(line: str, language: str) -> float:
    """Highest for a short, calm, whole statement, and lower for each way in which a line is not one."""
    folded = fold(line)
    if not (its_words := words(folded)):
        return 0
    faults = [
        (0.4, len(line) > LONGEST or _CUT_OFF.search(line)),
        (0.5, its_words[-1] in _LEADING_ON),
        (0.6, _PERSONAL.search(folded)),
        (0.6, _REFERS_BACK.match(folded)),
        (0.6, "?" in line or line.endswith(";")),
        (0.6, sum(map(str.isupper, line)) * 2 > len(line)),
        (0.6, len(set(its_words)) < 0.8 * len(its_words)),
        (0.5, not any(is_stop_word(word, language) for word in its_words)),  # a list of names
        (0.7, sum(map(str.isdigit, line)) > 8),  # a timetable
        (0.8, line[0].islower()),
        (0.8, "!!" in line or ".." in line),
        (0.7, "@" in line),
    ]
    clarity = min(1.0, len(its_words) / FEWEST_WORDS, MOST_WORDS / len(its_words)) * 0.99 ** len(its_words)
    for factor, found in faults:
        clarity *= factor if found else 1
    return clarity


def _shorten(line: str) -> str:
    return "".join(textwrap.wrap(line, LONGEST, max_lines=1, placeholder="…"))


def _as_written(keys: Sequence[str], texts: Sequence[PreparedText]) -> list[str]:
    """The usual spelling of the first keys, with its accents, in lower case."""
    wanted = keys[: KEYWORDS * 2]
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text in texts:
        folded = fold(text.text)
        for word in text.content_words:
            if (key := key_of(word)) in wanted:
                start = folded.find(word)
                spellings[key][text.text[start : start + len(word)].lower() if start >= 0 else word] += 1
    return [spellings[key].most_common(1)[0][0] for key in wanted if key in spellings][:KEYWORDS]
