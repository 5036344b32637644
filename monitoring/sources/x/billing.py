"""Our own estimate of X's bill, in thousandths of a dollar. Where X's rules are unclear it errs high."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from monitoring.sources.faults import Fault, SourceError

POST_PRICE = 5
USER_PRICE = 10
DEAR_POST = 2 * (POST_PRICE + USER_PRICE)  # one that quotes another, each by an author not yet seen


@dataclass(frozen=True)
class Allowance:
    """What is left under the two caps."""

    total: int
    today: int

    @property
    def posts(self) -> int:
        return max(min(self.total, self.today), 0) // DEAR_POST

    def refusal(self) -> SourceError:
        if self.total < DEAR_POST:
            return SourceError(Fault.TOTAL_CAP)
        now = datetime.now(UTC)
        midnight = datetime.combine(now.date() + timedelta(days=1), time(), UTC)
        return SourceError(Fault.DAILY_CAP, retry_after=(midnight - now).total_seconds())


class Meter:
    """Each post and user is charged once per UTC day. A new meter has forgotten them, and so charges again."""

    def __init__(self) -> None:
        self._day = date.min
        self._charged: set[tuple[int, str]] = set()

    def charge(self, page: Any) -> int:
        if self._day != (today := datetime.now(UTC).date()):
            self._day, self._charged = today, set()
        data, includes = page.get("data", []), page.get("includes", {})
        posts = [*([data] if isinstance(data, dict) else data), *includes.get("tweets", []), *includes.get("posts", [])]
        items = {(POST_PRICE, post["id"]) for post in posts}
        items |= {(USER_PRICE, user["id"]) for user in includes.get("users", [])}
        new = items - self._charged
        self._charged |= new
        return sum(price for price, _ in new)
