from monitoring.models.changes import Change
from monitoring.models.events import Event, Membership, Role
from monitoring.models.jobs import Job
from monitoring.models.posts import AccountMark, Author, Post, Stale, Text, Tombstone

__all__ = [
    "AccountMark",
    "Author",
    "Change",
    "Event",
    "Job",
    "Membership",
    "Post",
    "Role",
    "Stale",
    "Text",
    "Tombstone",
]
