"""The EventSense paper's feature vectors (Equations 1 to 3)."""

from collections.abc import Collection, Iterable, Sequence

import numpy as np
from scipy.sparse import csr_matrix
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from monitoring.text.tokens import with_bigrams


class TfIdf:
    """Learns idf from `documents`, each a list of terms. Terms in `boosted` weigh `boost` times as much.

    Vectors have unit length, which cancels Equation 1's division by the message's length.
    """

    def __init__(
        self, documents: Iterable[list[str]], *, ngrams: int = 1, boosted: Collection[str] = (), boost: float = 1.0
    ) -> None:
        self._vectorizer = TfidfVectorizer(
            analyzer=with_bigrams if ngrams > 1 else list, smooth_idf=False, norm=None, dtype=np.float32
        )
        # scikit-learn refuses an empty vocabulary, which posts without words would give.
        documents = list(documents)
        self._vectorizer.fit(documents if any(documents) else [[""]])
        self.features: list[str] = self._vectorizer.get_feature_names_out().tolist()
        self._vectorizer.idf_ *= np.array([boost if feature in boosted else 1.0 for feature in self.features])

    @property
    def weights(self) -> np.ndarray:
        """idf times boost, for each feature."""
        return np.asarray(self._vectorizer.idf_)

    def vectors(self, documents: Sequence[list[str]]) -> csr_matrix:
        if not documents:
            return csr_matrix((0, len(self.features)), dtype=np.float32)
        return normalize(self._vectorizer.transform(documents), copy=False)
