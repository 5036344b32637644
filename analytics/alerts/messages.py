"""Write alerts as an e-mail or a chat message. Strangers wrote the posts in them, so their text stays inert."""

from collections.abc import Sequence
from html import escape
from typing import Any

from django.conf import settings
from django.core.mail import EmailMessage
from django.urls import reverse
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from analytics.models import Alert

MOST_LISTED = 10
LONGEST_QUOTE = 280


def as_email(alerts: Sequence[Alert], recipients: Sequence[str]) -> EmailMessage:
    more = f" (+{len(alerts) - 1})" if len(alerts) > 1 else ""
    subject = _one_line(f"[{alerts[0].event.name}] {alerts[0]}{more}")
    # Mail software decodes "=?...?=" in a header, which could bring a line break back.
    subject = subject.replace("=?", "= ?")
    body = "\n\n".join("\n".join([*lines, link]) for lines, link in _paragraphs(alerts))
    return EmailMessage(subject, body, to=recipients, headers={"Auto-Submitted": "auto-generated"})


def as_chat_message(alerts: Sequence[Alert]) -> dict[str, Any]:
    paragraphs = ["\n".join([*map(_without_pings, lines), link]) for lines, link in _paragraphs(alerts)]
    text = "\n\n".join([_without_pings(_one_line(alerts[0].event.name)), *paragraphs])
    return {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}


def _paragraphs(alerts: Sequence[Alert]) -> list[tuple[list[str], str]]:
    """Lines of text, and a link."""
    paragraphs = []
    for alert in alerts[:MOST_LISTED]:
        lines = filter(None, map(_one_line, (str(alert), alert.explanation, _quote(alert))))
        paragraphs.append((list(lines), settings.SITE_URL + alert.get_absolute_url()))
    if len(alerts) > MOST_LISTED:
        rest = _("More alerts: %(count)s") % {"count": len(alerts) - MOST_LISTED}
        paragraphs.append(([rest], settings.SITE_URL + reverse("alerts", args=[alerts[0].event.slug])))
    return paragraphs


def _quote(alert: Alert) -> str:
    post = alert.posts.select_related("text", "author").order_by("time").first()
    return f"“{Truncator(post.text.content).chars(LONGEST_QUOTE)}” {post.author or ''}" if post else ""


def _one_line(text: str) -> str:
    return " ".join(text.split())


def _without_pings(text: str) -> str:
    """Slack pings on <!channel>; Mattermost and Discord on @channel, and they hide a link behind [words](address)."""
    return escape(text, quote=False).replace("@", "@\N{ZERO WIDTH SPACE}").replace("](", "] (")
