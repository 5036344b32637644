"""Notice a source that has gone silent or is running out of money. The scheduler does it, as collectors may be dead."""

from datetime import datetime, timedelta

from django.utils import timezone

from analytics.alerts.raising import raise_alert
from analytics.models import AlertKind, AlertRules
from monitoring.models import Source

GRACE = timedelta(minutes=5)  # on top of the source's own patience: most faults are over by then
BUSY_POSTS_PER_HOUR = 60
SUSPICIOUS_LULL = timedelta(minutes=30)

_MINUTE = timedelta(minutes=1)


_suspected: set[tuple[AlertKind, str]] = set()


def watch_sources() -> None:
    """A trouble must be seen twice running. After a restart or a laptop's sleep, every source looks silent at first."""
    earlier = set(_suspected)
    _suspected.clear()
    sources = Source.objects.filter(event__is_being_deleted=False).exclude(state=Source.State.PAUSED)
    for source in sources.select_related("event"):
        for kind, (occasion, figures) in _troubles(source).items():
            key = f"{source.pk} {occasion}"
            _suspected.add((kind, key))
            if (kind, key) in earlier and not source.event.alerts.filter(kind=kind, key=key).exists():
                raise_alert(AlertRules.of(source.event), kind, key, source.name, [], **figures)


def _troubles(source: Source) -> dict[AlertKind, tuple[str, dict[str, int | str]]]:
    """Each with what names its occasion, which stays the same for as long as the trouble lasts."""
    troubles: dict[AlertKind, tuple[str, dict[str, int | str]]] = {}
    now, contact, last_post = timezone.now(), source.heard or source.started, source.last_post
    if source.state == Source.State.STOPPED:
        troubles[AlertKind.SILENCE] = (f"contact {contact}", {"fault": source.fault})
    elif now - contact > source.patience + GRACE:
        figures: dict[str, int | str] = {"no_contact": (now - contact) // _MINUTE}
        troubles[AlertKind.SILENCE] = (f"contact {contact}", {"fault": source.fault} if source.retry_at else figures)
    elif last_post and now - last_post > SUSPICIOUS_LULL and _was_busy(source, last_post):
        troubles[AlertKind.SILENCE] = (f"post {last_post}", {"no_posts": (now - last_post) // _MINUTE})

    if source.is_near_total_cap:
        spending = {"spent": f"{source.spent:.2f}", "cap": f"{source.total_cap:.2f}"}
        troubles[AlertKind.SPENDING] = (f"total {source.total_cap}", {**spending})
    elif source.is_near_daily_cap:
        spending = {"spent": f"{source.spent_today:.2f}", "cap": f"{source.daily_cap:.2f}"}
        troubles[AlertKind.SPENDING] = (f"{source.spending_day} {source.daily_cap}", {**spending})
    return troubles


def _was_busy(source: Source, last_post: datetime) -> bool:
    is_live = source.health == Source.Health.COLLECTING and last_post > source.started
    return is_live and source.rate_at(last_post) >= BUSY_POSTS_PER_HOUR
