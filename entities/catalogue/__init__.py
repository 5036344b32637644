"""Catalogues and ratings, from any table."""

from entities.catalogue.ratings import import_ratings
from entities.catalogue.saving import check_catalogue, import_catalogue

__all__ = ["check_catalogue", "import_catalogue", "import_ratings"]
