"""Send waiting alerts. Those that the rate limit holds back go out together, as one message."""

from collections.abc import Sequence
from datetime import timedelta
from smtplib import SMTPAuthenticationError, SMTPRecipientsRefused, SMTPResponseException

from django.conf import settings
from django.core.mail import MailerDoesNotExist
from django.utils import timezone, translation

from analytics.alerts.messages import as_chat_message, as_email
from analytics.models import Alert, AlertRules, Channel, Delivery
from monitoring.encryption import decrypt
from monitoring.jobs.progress import Progress
from monitoring.jobs.queueing import request_job
from monitoring.models import Event, Job
from monitoring.sources.faults import Fault, SourceError, doubling
from monitoring.sources.web import Web

MESSAGES_PER_PERIOD = 3
PERIOD = timedelta(minutes=10)
MOST_ATTEMPTS = 6


def request_deliveries() -> None:
    due = Delivery.objects.filter(state=Delivery.State.WAITING, time__lte=timezone.now())
    for event in Event.objects.filter(pk__in=due.values("alert__event"), is_being_deleted=False):
        request_job(event, "alerts")


def deliver(job: Job, progress: Progress) -> None:
    rules = AlertRules.of(job.event)
    deliveries = Delivery.objects.filter(alert__event=job.event, state=Delivery.State.WAITING)
    deliveries.exclude(channel__in=rules.channels).delete()
    deliveries.exclude(alert__handled=None).delete()
    with translation.override(rules.language or settings.LANGUAGE_CODE):
        for channel in rules.channels:
            _deliver_through(channel, rules)


def _deliver_through(channel: Channel, rules: AlertRules) -> None:
    now, own = timezone.now(), Delivery.objects.filter(alert__event=rules.event, channel=channel)
    waiting = list(own.filter(state=Delivery.State.WAITING).select_related("alert__event"))
    if not any(delivery.time <= now for delivery in waiting):
        return
    rows = Delivery.objects.filter(pk__in=[delivery.pk for delivery in waiting])
    sent = sorted(set(own.filter(state=Delivery.State.SENT, time__gt=now - PERIOD).values_list("time", flat=True)))
    if len(sent) >= MESSAGES_PER_PERIOD:
        rows.update(time=sent[-MESSAGES_PER_PERIOD] + PERIOD)
        return
    if held := [delivery.time for delivery in waiting if delivery.time > now]:  # the server asked us to wait
        rows.update(time=max(held))
        return
    # Marked first: a crash in between then loses a message, which the page still shows, and never repeats one.
    attempts = min(delivery.attempts for delivery in waiting) + 1
    rows.update(state=Delivery.State.SENT, time=now, attempts=attempts)
    try:
        _SENDERS[channel](rules, [delivery.alert for delivery in waiting])
    except SourceError as error:
        is_hopeless = error.fault.is_final or attempts >= MOST_ATTEMPTS
        rows.update(
            state=Delivery.State.FAILED if is_hopeless else Delivery.State.WAITING,
            time=timezone.now() + timedelta(seconds=max(error.retry_after, doubling(attempts, 30, 900))),
            fault=error.fault,
            fault_detail=error.detail[:300],
        )


def _send_email(rules: AlertRules, alerts: Sequence[Alert]) -> None:
    try:
        as_email(alerts, rules.emails).send()
    except SMTPAuthenticationError as error:
        raise SourceError(Fault.BAD_CREDENTIALS, f"SMTP {error.smtp_code}") from None
    except (SMTPResponseException, SMTPRecipientsRefused) as error:
        raise SourceError(Fault.REFUSED, type(error).__name__) from None
    except (OSError, MailerDoesNotExist) as error:
        raise SourceError(Fault.UNREACHABLE, type(error).__name__) from None


def _call_webhook(rules: AlertRules, alerts: Sequence[Alert]) -> None:
    with Web(guarded=not settings.ALLOW_PRIVATE_ADDRESSES) as web:
        web.request("POST", decrypt(rules.encrypted_webhook), json=as_chat_message(alerts))


_SENDERS = {Channel.EMAIL: _send_email, Channel.WEBHOOK: _call_webhook}
