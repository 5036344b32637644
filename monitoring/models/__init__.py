from monitoring.models.changes import Change
from monitoring.models.events import Event, Membership, Role
from monitoring.models.imports import Import, ImportedPost
from monitoring.models.jobs import Job
from monitoring.models.keywords import KeywordPair
from monitoring.models.posts import AccountMark, Author, Post, Stale, Text, Tombstone
from monitoring.models.sources import Gap, Like, Sighting, Source

__all__ = [
    "AccountMark",
    "Author",
    "Change",
    "Event",
    "Gap",
    "Import",
    "ImportedPost",
    "Job",
    "KeywordPair",
    "Like",
    "Membership",
    "Post",
    "Role",
    "Sighting",
    "Source",
    "Stale",
    "Text",
    "Tombstone",
]
