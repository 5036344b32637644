"""Train the n-gram model that is mixed with the network."""

from collections import Counter
from collections.abc import Sequence
from itertools import batched

import numpy as np
from scipy.sparse import vstack
from sklearn.linear_model import LogisticRegression

from analytics.sentiment.masking import mask
from analytics.sentiment.ngrams import NgramModel, inverse_frequencies, ngram_matrix, weighted
from training.sentiment.corpus import Example

# Real posts in the languages with least data count most.
SOURCE_WEIGHTS = {"umsab": 2.0, "greek-mps": 4.0, "semeval": 1.0, "targeted": 1.0, "written": 1.0}
OTHER_WEIGHT = 0.4
CHUNK = 5000


def fit_ngrams(examples: Sequence[Example]) -> NgramModel:
    """Within each source and language, the labels are given equal weight."""
    examples = [example for example in examples if example.label]
    sizes = Counter((example.source, example.language) for example in examples)
    shares = Counter((example.source, example.language, example.label) for example in examples)
    weights = [
        SOURCE_WEIGHTS.get(e.source, OTHER_WEIGHT) * sizes[e.source, e.language] / shares[e.source, e.language, e.label]
        for e in examples
    ]
    texts = [mask(example.passage).text for example in examples]
    matrix = vstack([ngram_matrix(chunk) for chunk in batched(texts, CHUNK)])
    idf = inverse_frequencies(matrix)
    model = LogisticRegression(C=0.7, tol=3e-4)
    model.fit(weighted(matrix, idf), [example.label for example in examples], sample_weight=weights)
    return NgramModel(idf, model.coef_.T.astype(np.float32), model.intercept_.astype(np.float32))
