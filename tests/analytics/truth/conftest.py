from itertools import count

import pytest

from analytics.truth.files import import_labels
from monitoring.models import Role


@pytest.fixture
def anna(member):
    return member(Role.ANNOTATOR)


@pytest.fixture
def boris(member):
    return member(Role.ANNOTATOR)


@pytest.fixture
def load(event, tmp_path):
    """Imports a file of labels with this content."""
    numbers = count()

    def run(content, into=None):
        path = tmp_path / f"labels{next(numbers)}"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_labels(into or event, path)

    return run
