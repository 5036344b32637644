from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.utils.text import Truncator

from analytics.models import Alert, AlertKind, AlertRules, Delivery, Moment
from monitoring.models import Event, Post

MOST_POSTS = 30


@transaction.atomic
def raise_alert(
    rules: AlertRules, kind: AlertKind, key: str, subject: str, post_ids: Iterable[int] = (), **figures: int | str
) -> None:
    """Does nothing if the kind is muted, or the occasion that `key` names has had its alert."""
    if kind in rules.muted:
        return
    rules.event.lock()
    details = {"subject": Truncator(subject).chars(150), "figures": figures}
    alert, is_new = Alert.objects.get_or_create(event=rules.event, kind=kind, key=key, defaults=details)
    if is_new:
        attach_posts(alert, post_ids)
        Delivery.objects.bulk_create(Delivery(alert=alert, channel=channel) for channel in rules.channels)


def attach_posts(alert: Alert, post_ids: Iterable[int]) -> None:
    wanted = list(post_ids)[: max(MOST_POSTS - alert.posts.count(), 0)]
    alert.posts.add(*Post.objects.filter(pk__in=wanted).values_list("pk", flat=True))


def alert_of_moment(event: Event, moment: Moment, **_: Any) -> None:
    # The title is left out because it quotes a post, which may be deleted.
    key, subject = f"{moment.story} {moment.time.isoformat()}", ", ".join(moment.keywords[:5])
    raise_alert(AlertRules.of(event), AlertKind.MOMENT, key, subject, moment.posts, posts=moment.size)


def withdraw_critic_alerts(event: Event, ids: Iterable[int], **kwargs: Any) -> None:
    """Such an alert names the post's author, so it goes with the post."""
    event.alerts.filter(kind=AlertKind.CRITIC, posts__in=ids).delete()
