from collections.abc import Mapping
from dataclasses import dataclass, field

from monitoring.errors import InputError
from monitoring.readers.layouts import USUAL_NAMES
from monitoring.readers.times import DateOrder


@dataclass(frozen=True)
class ReadOptions:
    """What a file cannot say for itself."""

    columns: Mapping[str, str] = field(default_factory=dict)  # field -> header; "" for none
    date_order: DateOrder | None = None
    about: str = ""  # catalogue id of the entity that every post is about
    timezone: str = "UTC"  # of times without an offset; an import uses its event's

    def __post_init__(self) -> None:
        for name in self.columns:
            if name not in USUAL_NAMES:
                raise InputError(f"“{name}” is not a field of a post. Fields: {', '.join(USUAL_NAMES)}.")
