"""The one way in for posts, whether from a file, a live source or the API."""

from monitoring.storing.posts import Stored, store
from monitoring.storing.texts import text_digest

__all__ = ["Stored", "store", "text_digest"]
