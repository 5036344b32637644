"""An event's blocks in memory, joined end to end. After a change, only the rebuilt blocks are read again."""

from dataclasses import dataclass, field

import numpy as np
from django.db.models import Case, Count, Max, When

from analytics.facts.blocks import TABLES, unpack
from monitoring.models import Event

Tables = dict[str, np.ndarray]


@dataclass(frozen=True)
class Shelf:
    tables: Tables = field(default_factory=lambda: {name: np.empty(0, columns) for name, columns in TABLES.items()})
    blocks: dict[int, Tables] = field(default_factory=dict)  # by id; views into `tables`

    def brought_up_to_date(self, event: Event) -> Shelf:
        """Itself, if nothing has changed."""
        # A rebuilt block gets a higher id than any before it, so this pair changes with any block.
        newest = max(self.blocks, default=0)
        stored = event.fact_blocks.aggregate(count=Count("pk"), newest=Max("pk", default=0))
        if stored == {"count": len(self.blocks), "newest": newest}:
            return self
        # One query, so that a block which is rebuilt meanwhile is neither missed nor read twice.
        unread = Case(When(pk__gt=newest, then="data"))
        rows = sorted(event.fact_blocks.values_list("number", "pk", unread), key=lambda row: row[0])
        return _joined({pk: self.blocks.get(pk) or unpack(bytes(data)) for _, pk, data in rows})


def _joined(blocks: dict[int, Tables]) -> Shelf:
    shelf = Shelf(blocks={pk: {} for pk in blocks})
    for name, columns in TABLES.items():
        parts = {pk: block[name] for pk, block in blocks.items() if name in block}
        # As bytes, which is several times as quick as joining field by field.
        whole = shelf.tables[name] = np.frombuffer(b"".join(part.data for part in parts.values()), columns)
        start = 0
        for pk, part in parts.items():
            shelf.blocks[pk][name] = whole[start : start + len(part)]
            start += len(part)
    return shelf
