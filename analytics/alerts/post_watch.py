"""Look through an event's latest posts after each analysis."""

from datetime import datetime, timedelta
from itertools import batched

from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from analytics.alerts.raising import MOST_POSTS, attach_posts, raise_alert
from analytics.facts import tallies
from analytics.facts.measures import Reception
from analytics.facts.selection import Filter, Selection, select
from analytics.models import AlertKind, AlertRules, Label
from analytics.readings import read_texts
from monitoring.models import Event, Job, Post
from monitoring.text.prepared import PreparedText, prepare
from monitoring.text.tokens import stem

FRESH_FOR = timedelta(minutes=30)
MOOD_PERIOD = timedelta(hours=1)
EARLIER_PERIOD = timedelta(hours=24)
BETWEEN_TURNS = timedelta(hours=6)
BETWEEN_MOOD_CHECKS = timedelta(seconds=30)


def watch_posts(event: Event) -> None:
    """Old uploads raise nothing, and neither does what a source fetched from before it was started."""
    now = timezone.now()
    live_since = event.sources.aggregate(first=Min("created"))["first"] or now - MOOD_PERIOD
    fresh = event.posts.filter(time__range=(max(now - FRESH_FOR, live_since), now + FRESH_FOR))
    if not fresh.exists():
        return
    rules = AlertRules.of(event)
    audience = fresh.filter(is_repost=False).exclude(
        author__folded_handle__in=event.account_marks.values("folded_handle")
    )
    _watch_words(rules, audience)
    _watch_critics(rules, audience)
    # Reading the mood costs more. In a rush it can be left to the analysis that is already waiting.
    was_just_checked = rules.mood_checked and now - rules.mood_checked < BETWEEN_MOOD_CHECKS
    if not (was_just_checked and event.jobs.filter(kind="analyse", state=Job.State.QUEUED).exists()):
        _watch_mood(rules, max(now - MOOD_PERIOD, live_since))
        AlertRules.objects.filter(pk=rules.pk).update(mood_checked=now)


def _watch_words(rules: AlertRules, posts: QuerySet[Post]) -> None:
    """Until a watchword's alert is handled, further posts with the word join it."""
    if not rules.watchwords:
        return
    found: dict[str, list[int]] = {}
    unseen = posts.filter(pk__gt=rules.watched_up_to).order_by("pk")
    last = rules.watched_up_to
    for pk, content in unseen.values_list("pk", "text__content"):
        text = prepare(content, rules.event.languages)  # a post that came during the analysis has no language yet
        last, stems = pk, _stems(text)
        for word in rules.watchwords:
            if _stems(PreparedText(word, text.language)) in stems:
                found.setdefault(word, []).append(pk)
    with transaction.atomic():
        rules.event.lock()
        for word, ids in found.items():
            if alert := rules.event.alerts.filter(kind=AlertKind.WATCHWORD, subject=word, handled=None).first():
                attach_posts(alert, ids)
            else:
                raise_alert(rules, AlertKind.WATCHWORD, f"{ids[0]} {word}", word, ids)
        AlertRules.objects.filter(pk=rules.pk).update(watched_up_to=last)


def _stems(text: PreparedText) -> str:
    """Stems let "refund" find "refunds", and the spaces around them keep a match to whole words."""
    return f" {' '.join(stem(word, text.language) for word in text.words)} "


def _watch_critics(rules: AlertRules, posts: QuerySet[Post]) -> None:
    """Every fresh post is looked at each time, because its author's followers may be learnt after it."""
    influential = posts.filter(author__followers__gte=rules.influential_followers)
    raised = set(rules.event.alerts.filter(kind=AlertKind.CRITIC).values_list("key", flat=True))
    rows = influential.values_list("pk", "text", "author__handle", "author__followers")
    for batch in batched((row for row in rows if str(row[0]) not in raised), 2000):
        readings = read_texts(rules.event, [text_id for _, text_id, _, _ in batch])
        for pk, text_id, handle, followers in batch:
            reading = readings.get(text_id)
            if reading and Label.NEGATIVE in (reading.sentiment, *(each.sentiment for each in reading.entities)):
                raise_alert(rules, AlertKind.CRITIC, str(pk), handle, [pk], followers=followers or 0)


def _watch_mood(rules: AlertRules, start: datetime) -> None:
    event = rules.event
    if AlertKind.TURN in rules.muted:
        return
    lately = select(event, Filter(start=start))
    if not (negative := _clearly_negative(lately)):
        return
    already = _clearly_negative(select(event, Filter(start - EARLIER_PERIOD, start), snapshot=lately.snapshot))
    recent_turns = event.alerts.filter(kind=AlertKind.TURN, created__gt=timezone.now() - BETWEEN_TURNS)
    subjects = {0: event.name, **dict(event.entities.filter(pk__in=negative).values_list("pk", "title"))}
    for entity in sorted((subjects.keys() & negative.keys()) - already.keys()):
        if recent_turns.filter(key__startswith=f"{entity} ").exists():
            continue
        wanted = Filter(start, entities=(entity,) if entity else None, sentiment=Label.NEGATIVE, reposts=False)
        ids = select(event, wanted, snapshot=lately.snapshot).post_ids[-MOST_POSTS:].tolist()
        people, total = negative[entity].people, negative[entity].total
        key = f"{entity} {timezone.now().isoformat()}"
        raise_alert(
            rules, AlertKind.TURN, key, subjects[entity], ids, people=people, against=round((people - total) / 2)
        )


def _clearly_negative(selection: Selection) -> dict[int, Reception]:
    """By entity id, with 0 for the whole event: those whose whole interval lies below zero."""
    receptions = {0: tallies.mood(selection)} | {each.entity: each.reception for each in tallies.by_entity(selection)}
    return {entity: each for entity, each in receptions.items() if each.interval and each.interval[1] < 0}
