"""The EventSense paper's entity detection (sections 3.2 and 4.2): cosine similarity between tf-idf vectors."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import chain
from typing import Literal, Self

from scipy.sparse import csr_matrix

from entities.linking.base import EntityRecord, Link
from entities.linking.reasons import Reason
from monitoring.text.cleaning import HANDLE, URL, fold
from monitoring.text.language import detect_language
from monitoring.text.prepared import PreparedText
from monitoring.text.tfidf import TfIdf
from monitoring.text.tokens import WORD, stem

View = list[list[str]]  # the terms of each entity, in catalogue order


@dataclass
class CosineLinker:
    """Links a text to every entity whose similarity is above `threshold`, the paper's θ1.

    `view` is a row of Tables 2 and 3. "title" is BowEn or BowGr, in `title_language` ("" for the column that names
    none); "titles" is BowMl, "rich" BowMlRich and "all" BowMlAll. "max" and "mean" combine all of those.
    """

    threshold: float = 0.3
    view: Literal["max", "mean", "title", "titles", "rich", "all"] = "max"
    title_language: str = ""
    ngrams: int = 1
    boost: float = 1.5

    def fit(self, catalogue: Sequence[EntityRecord], sample: Sequence[PreparedText]) -> Self:
        titles = _terms_by_language([{code: [title] for code, title in e.titles.items()} for e in catalogue])
        directors = _terms_by_language([entity.directors for entity in catalogue])
        cast = _terms_by_language([entity.cast for entity in catalogue])
        stories = _terms_by_language([{code: [text] for code, text in e.descriptions.items()} for e in catalogue])
        nothing: View = [[] for _ in catalogue]
        every_title = _merged(nothing, *titles.values())
        rich = _merged(every_title, *directors.values())
        everything = _merged(rich, *cast.values(), *stories.values())
        single = {"title": titles.get(self.title_language, nothing), "titles": every_title, "rich": rich}
        single["all"] = everything
        views = [single[self.view]] if self.view in single else [*titles.values(), every_title, rich, everything]

        self.keys_ = [entity.key for entity in catalogue]
        self.tfidf_ = TfIdf(
            [*(text.terms for text in sample), *everything],
            ngrams=self.ngrams,
            boosted=set(chain.from_iterable(every_title)),
            boost=self.boost,
        )
        self.views_ = [self.tfidf_.vectors(view).T.tocsr() for view in views]
        self.terms_ = [set(terms) for terms in _merged(*views)]
        return self

    def link(self, texts: Sequence[PreparedText]) -> list[list[Link]]:
        vectors = self.tfidf_.vectors([text.terms for text in texts])
        by_view = [vectors @ view for view in self.views_]
        similarity = sum(by_view) / len(by_view) if self.view == "mean" else reduce(csr_matrix.maximum, by_view)
        pairs = csr_matrix(similarity).tocoo()
        above = pairs.data > self.threshold
        found: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
        for row, column, score in zip(*(a[above].tolist() for a in (pairs.row, pairs.col, pairs.data)), strict=True):
            found[row].append((min(score, 1.0), column))
        return [self._links(text, found[row]) if row in found else [] for row, text in enumerate(texts)]

    def _links(self, text: PreparedText, scores: list[tuple[float, int]]) -> list[Link]:
        located = list(_located_terms(text))
        return [
            Link(self.keys_[n], tuple(span for term, span in located if term in self.terms_[n]), score, Reason.SIMILAR)
            for score, n in sorted(scores, reverse=True)
        ]


def _terms_by_language(cells: Sequence[Mapping[str, Sequence[str]]]) -> dict[str, View]:
    """One view per column of a property. A title is too short to tell its language, so the whole column decides."""
    views = {}
    for code in sorted(set(chain.from_iterable(cells))):
        column = [" ".join(cell.get(code, ())) for cell in cells]
        language = code or detect_language(" ".join(column))
        views[code] = [PreparedText(text, language).terms for text in column]
    return views


def _merged(*views: View) -> View:
    return [list(chain.from_iterable(terms)) for terms in zip(*views, strict=True)]


def _located_terms(text: PreparedText) -> Iterator[tuple[str, tuple[int, int]]]:
    folded = fold(text.text)
    for pattern in (URL, HANDLE):
        folded = pattern.sub(lambda match: " " * len(match[0]), folded)
    content = set(text.content_words)
    return ((stem(word[0], text.language), word.span()) for word in WORD.finditer(folded) if word[0] in content)
