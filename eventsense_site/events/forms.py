import re
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.contrib.auth.models import User
from django.db import transaction
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from analytics.methods import OFF, OPERATORS_METHOD, STAGES, chosen_method, with_settings
from monitoring.collecting.fields import KeywordsField
from monitoring.errors import InputError
from monitoring.models import AccountMark, Author, Event, Role
from monitoring.text.greeklish import to_greeklish

MAX_SLUG_STEM = 50


def _zones() -> list[tuple[str, str]]:
    return [(name, name.replace("_", " ")) for name in sorted(available_timezones())]


class WordListField(forms.CharField):
    """A list, typed with commas or spaces between its items."""

    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        return list(dict.fromkeys(re.findall(r"[^\s,;]+", super().clean(value).lower())))


class EventForm(forms.ModelForm[Event]):
    timezone = forms.ChoiceField(label=_("Time zone"), choices=_zones, help_text=_("Days and hours are shown in it."))
    languages = WordListField(
        label=_("Languages"),
        required=False,
        help_text=_("Codes such as “el, en”. Leave it empty to go by the posts."),
    )
    own_accounts = forms.CharField(
        label=_("Your own accounts"),
        required=False,
        help_text=_("Such as “@festival, @festival_press”. Their posts do not count as the audience's opinion."),
    )

    class Meta:
        model = Event
        fields = ["name", "timezone", "languages"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            own = self.instance.account_marks.filter(kind=AccountMark.Kind.OWN).order_by("folded_handle")
            self.initial["own_accounts"] = ", ".join(f"@{mark.folded_handle}" for mark in own)

    def clean_own_accounts(self) -> set[str]:
        """Spaces part handles only before an @, as an author from a table may have several words."""
        handles = {Author.fold_handle(part) for part in re.split(r"[,;]|\s(?=@)", self.cleaned_data["own_accounts"])}
        for handle in handles:
            AccountMark._meta.get_field("folded_handle").run_validators(handle)
        return handles - {""}

    @transaction.atomic
    def save(self, commit: bool = True) -> Event:
        event = self.instance
        if event.pk:
            event.save(update_fields=self.Meta.fields)
        else:
            event.slug = _free_slug(event.name)
            event.save()
        handles = self.cleaned_data["own_accounts"]
        event.account_marks.filter(kind=AccountMark.Kind.OWN).exclude(folded_handle__in=handles).delete()
        for handle in handles:
            event.account_marks.update_or_create(folded_handle=handle, defaults={"kind": AccountMark.Kind.OWN})
        return event

    @transaction.atomic
    def create_for(self, organiser: User) -> Event:
        event = self.save()
        event.memberships.create(user=organiser, role=Role.ORGANISER)
        return event


class SettingsForm(EventForm):
    keywords = KeywordsField(
        label=_("Seed keywords"), required=False, help_text=_("A replay keeps only the posts that match these.")
    )

    class Meta(EventForm.Meta):
        fields = [*EventForm.Meta.fields, "keywords", "retention_days"]


class MethodsForm(forms.Form):
    linking = forms.ChoiceField(label=_("Linking"))
    sentiment = forms.ChoiceField(label=_("Sentiment"))
    topics = forms.ChoiceField(label=_("Topics"))
    live = forms.ChoiceField(label=_("Live detection"))
    parameters = forms.CharField(
        label=_("Parameters"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("One per line, such as linking.threshold=0.2"),
    )

    def __init__(self, event: Event, data: Any = None) -> None:
        chosen = {stage: chosen_method(event.methods, stage) for stage in STAGES}
        self._parameters = [f"{key}={value}" for key, value in event.methods.items() if "." in key]
        super().__init__(data, initial={**chosen, "parameters": "\n".join(self._parameters)})
        self._event = event
        for stage, methods in STAGES.items():
            names = dict.fromkeys([*(name for name in methods if name != OPERATORS_METHOD), chosen[stage], OFF])
            self.fields[stage].choices = [(name, name) for name in names]  # type: ignore[attr-defined]

    def clean(self) -> None:
        if self.errors:
            return
        # A parameter that was not touched belongs to the old method, and goes with it.
        typed = [line.strip() for line in self.cleaned_data["parameters"].splitlines() if line.strip()]
        removed = [f"{line.partition('=')[0]}=" for line in self._parameters if line not in typed]
        changed = [f"{stage}={self.cleaned_data[stage]}" for stage in STAGES if stage in self.changed_data]
        added = [line for line in typed if line not in self._parameters]
        try:
            self._methods = with_settings(self._event.methods, [*removed, *changed, *added])
        except InputError as error:
            raise forms.ValidationError(str(error)) from None

    def save(self) -> None:
        self._event.methods = self._methods
        self._event.save(update_fields=["methods"])


def _free_slug(name: str) -> str:
    stem = slugify(to_greeklish(name))[:MAX_SLUG_STEM].strip("-") or "event"
    taken = set(Event.objects.filter(slug__startswith=stem).values_list("slug", flat=True))
    return next(slug for slug in (stem, *(f"{stem}-{n}" for n in range(2, len(taken) + 2))) if slug not in taken)
