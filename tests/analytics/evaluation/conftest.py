import csv

import pytest

from analytics.truth.files import import_labels


@pytest.fixture
def add_labelled(event, add_posts, tmp_path):
    """Adds posts with their labels, as if from a file: `add_labelled("label", [("Lovely", "positive")])`."""

    def add(column, examples, queue="file"):
        posts = add_posts(*(text for text, _ in examples))
        path = tmp_path / "labels.csv"
        with path.open("w", newline="", encoding="utf-8") as file:
            rows = [(post.source_id, label, queue) for post, (_, label) in zip(posts, examples, strict=True)]
            csv.writer(file).writerows([("id", column, "queue"), *rows])
        import_labels(event, path)
        return posts

    return add
