"""The filters as they are written in a URL. Pages, the API and exports all read them here."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from analytics.facts.selection import Filter
from analytics.models import Label
from monitoring.errors import InputError
from monitoring.models import Author, Event

YEARS = range(1900, 2200)
REPOSTS = {"none": _("No reposts"), "only": _("Only reposts")}
ABOUT = {"programme": _("The programme"), "other": _("Everything else")}
VOICES = {"audience": _("The audience’s own posts"), "mood": _("Posts that count toward the mood")}


class TimeField(forms.CharField):
    """An ISO 8601 time, or a date."""

    def clean(self, value: Any) -> date | None:
        if not (text := super().clean(value)):
            return None
        try:
            moment = datetime.fromisoformat(text) if len(text) > len("2026-11-05") else date.fromisoformat(text)
        except ValueError:
            raise ValidationError(_("Write a date or a time such as 2026-11-05 or 2026-11-05T20:30.")) from None
        if moment.year not in YEARS:
            raise ValidationError(_("This year is out of range."))
        return moment


def _id_field(label: Any, help_text: str) -> forms.IntegerField:
    return forms.IntegerField(label=label, help_text=help_text, min_value=1, max_value=2**63 - 1)


class FilterForm(forms.Form):
    """Every field is optional, and they combine with AND. The help texts are the API's documentation."""

    q = forms.CharField(label=_("Search"), max_length=500, help_text='Words, "a phrase" or a prefix*.')
    since = TimeField(label=_("From"), help_text="A date or time. Without an offset it is in the event's zone.")
    until = TimeField(label=_("To"), help_text="A time, which is excluded, or a date, which is included.")
    entity = _id_field(_("Mentions"), "An entity's number. `sentiment` then means the sentiment toward it.")
    kind = forms.CharField(label=_("Kind"), max_length=40, help_text="Mentions an entity of this kind.")
    property = forms.CharField(label=_("Property"), max_length=1000, help_text="A catalogue column, as name:value.")
    about = forms.ChoiceField(label=_("About"), choices=ABOUT, help_text="Whether it mentions any entity but keywords.")
    topic = _id_field(_("Topic"), "A topic's number.")
    sentiment = forms.ChoiceField(label=_("Sentiment"), choices=Label.choices)
    language = forms.CharField(label=_("Language"), max_length=3, help_text="An ISO 639 code, or und.")
    network = forms.CharField(label=_("Network"), max_length=20)
    handle = forms.CharField(label=_("Author"), max_length=300, help_text="The author's handle, on any network.")
    author = _id_field(_("Author"), "An author's number.")
    reposts_of = _id_field(_("Reposts of"), "An author's number.")
    reposts = forms.ChoiceField(label=_("Reposts"), choices=REPOSTS)
    voices = forms.ChoiceField(label=_("Voices"), choices=VOICES, help_text="Without reposts and marked accounts.")
    hashtag = forms.CharField(label=_("Hashtag"), max_length=1000, help_text="One, or several between spaces.")
    link = forms.CharField(label=_("Link"), max_length=4000)
    picture = forms.CharField(label=_("Picture"), max_length=4000)
    text = _id_field(_("Copies of"), "A text's number: a post with its reposts and copies.")

    def __init__(self, event: Event, query: Mapping[str, str]) -> None:
        super().__init__(query)
        self.event = event
        for field in self.fields.values():
            field.required = False

    def to_filter(self) -> Filter:
        for name, errors in self.errors.items():
            raise InputError(_("The filter “%(name)s” cannot be used. %(cause)s") % {"name": name, "cause": errors[0]})
        given = {name: value or None for name, value in self.cleaned_data.items()}
        start, end = self._moment(given["since"]), self._moment(given["until"], days=1)
        if start and end and start.timestamp() >= end.timestamp():
            raise InputError(_("The period must end after it starts."))
        return Filter(
            start=start,
            end=end,
            entities=self._entities(given["entity"], given["kind"], given["property"]),
            author=self._authors(given["author"], given["handle"]),
            original_author=given["reposts_of"],
            reposts={"only": True, "none": False}.get(given["reposts"] or ""),
            about_catalogue={"programme": True, "other": False}.get(given["about"] or ""),
            topic=self._topic(given["topic"]),
            search=given["q"],
            **{name: given[name] for name in ("sentiment", "language", "network", "voices")},
            **{name: given[name] for name in ("hashtag", "link", "picture", "text")},
        )

    def _moment(self, given: date | None, days: int = 0) -> datetime | None:
        if given is None:
            return None
        moment = given if isinstance(given, datetime) else datetime.combine(given + timedelta(days), time())
        return moment if moment.tzinfo else moment.replace(tzinfo=self.event.zone)

    def _entities(self, pk: int | None, kind: str | None, named_value: str | None) -> tuple[int, ...] | None:
        if not kind and not named_value:
            return (pk,) if pk else None
        entities = self.event.entities.filter(**{name: value for name, value in (("pk", pk), ("kind", kind)) if value})
        # Compared here, because a column's name may hold anything, even the colon or the ORM's own "__".
        return tuple(
            entity
            for entity, properties in entities.order_by("pk").values_list("pk", "properties")
            if not named_value or named_value in property_choices(properties)
        )

    def _authors(self, pk: int | None, handle: str | None) -> int | tuple[int, ...] | None:
        if not handle:
            return pk
        accounts = self.event.authors.filter(folded_handle=Author.fold_handle(handle)).values_list("pk", flat=True)
        return tuple(account for account in accounts if pk in (None, account))

    def _topic(self, pk: int | None) -> int | None:
        """A saved address still works after its topic is merged into another."""
        return pk and (self.event.topics.filter(pk=pk).values_list("merged_into", flat=True).first() or pk)


def property_choices(properties: Mapping[str, str]) -> dict[str, tuple[str, str]]:
    """An entity's names and values, by the `property` parameter that finds them. A cell may list several, with ";"."""
    pairs = ((name, part.strip()) for name, cell in properties.items() for part in str(cell).split(";"))
    return {f"{name}:{value}": (name, value) for name, value in pairs if value}
