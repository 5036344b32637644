"""Which stored entity each entry of a revised catalogue is. Ids alone mislead: they may only number the rows."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence

from entities.catalogue.reading import work_of
from entities.linking.base import EntityRecord

Trait = Callable[[EntityRecord], Hashable]


def pair_up(stored: Sequence[EntityRecord], revised: Sequence[EntityRecord]) -> dict[str, str]:
    """The stored id for each revised one that has any. The surest signs of being the same entry go first."""
    old, new = {entry.key: entry for entry in stored}, {entry.key: entry for entry in revised}
    pairs = {}

    def pair_by(trait: Trait) -> None:
        candidates = _singled_out(old.values(), trait)
        for value, entry in _singled_out(new.values(), trait).items():
            if (earlier := candidates.get(value)) and (earlier.key == entry.key or _may_be_one(earlier, entry)):
                pairs[new.pop(entry.key).key] = old.pop(earlier.key).key

    pair_by(lambda entry: (entry.key, work_of(entry)))
    pair_by(work_of)
    pair_by(lambda entry: (entry.key, work_of(entry).title))
    pair_by(lambda entry: work_of(entry).title)
    pair_by(lambda entry: entry.key)
    return pairs


def _singled_out(entries: Iterable[EntityRecord], trait: Trait) -> dict[Hashable, EntityRecord]:
    alike = defaultdict(list)
    for entry in entries:
        alike[trait(entry)].append(entry)
    return {value: group[0] for value, group in alike.items() if len(group) == 1}


def _may_be_one(one: EntityRecord, other: EntityRecord) -> bool:
    """A revision may add a director or a year. A namesake has different ones."""
    return all(ours == theirs for ours, theirs in zip(work_of(one), work_of(other), strict=True) if ours and theirs)
