import re
from datetime import timedelta
from decimal import Decimal
from typing import Any

from django import forms
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from monitoring.collecting.fields import AddressField, KeywordsField, ServerField, TokenField
from monitoring.encryption import decrypt, encrypt
from monitoring.models import Event, Source
from monitoring.sources.faults import SourceError

_LOOKING_BACK = [(0, _("Now")), (1, _("An hour ago")), (6, _("6 hours ago")), (24, _("A day ago"))]


class SourceForm(forms.Form):
    """Adds a source, or changes one. Where it collects from, and from when, cannot change: its cursor rests on them."""

    network: Source.Network
    keywords = KeywordsField(
        label=_("Hashtags, words and accounts"),
        help_text=_("Separated by commas, such as “#harbourfest, harbour festival”. Case and accents do not matter."),
    )
    hours_back = forms.TypedChoiceField(label=_("Start from"), choices=_LOOKING_BACK, coerce=int)
    follows_moments = forms.BooleanField(
        label=_("Also follow the keywords of live moments"),
        required=False,
        initial=True,
        help_text=_("Finds posts about what is happening that leave the hashtag out, and some that are not yours."),
    )

    def __init__(self, source: Source, data: Any = None) -> None:
        super().__init__(data)
        self.source, source.network = source, self.network
        if source.pk:
            self.initial = {name: getattr(source, name) for name in self.fields if hasattr(source, name)}
            self.fields = {name: field for name, field in self.fields.items() if name not in ("address", "hours_back")}
            if token := self.fields.get("token"):
                token.required, token.help_text = False, _("Leave it empty to keep the one you gave.")

    @transaction.atomic
    def save(self) -> Source:
        values = dict(self.cleaned_data)
        if token := values.pop("token", ""):
            values["encrypted_token"] = encrypt(token)
        if not self.source.pk:
            values["since"] = timezone.now() - timedelta(hours=values.pop("hours_back", 0))
            return Source.objects.create(event=self.source.event, network=self.network, **values)
        source = Source.objects.filter(pk=self.source.pk)
        source.update(**values)
        source.exclude(state=Source.State.PAUSED).resume()
        return self.source


class BlueskyForm(SourceForm):
    network = Source.Network.BLUESKY
    hours_back = forms.TypedChoiceField(
        label=_("Start from"), choices=[*_LOOKING_BACK, (35, _("35 hours ago"))], coerce=int
    )

    def clean_keywords(self) -> list[str]:
        keywords: list[str] = self.cleaned_data["keywords"]
        for keyword in keywords:
            if keyword.startswith("@") and not re.fullmatch(r"@([a-z\d-]+\.)+[a-z][a-z\d-]*", keyword, re.I | re.A):
                raise forms.ValidationError(_("Give Bluesky accounts in full, such as @name.bsky.social."))
        return keywords


class StartForm(BlueskyForm):
    """The short way: Bluesky and Mastodon, which need no account, with the same keywords."""

    follows_moments = None  # type: ignore[assignment]

    @transaction.atomic
    def save(self) -> Source:
        bluesky = super().save()
        if tags := [keyword for keyword in bluesky.keywords if not keyword.startswith("@")]:
            bluesky.event.sources.create(network=Source.Network.MASTODON, keywords=tags, since=bluesky.since)
        return bluesky


class MastodonForm(SourceForm):
    network = Source.Network.MASTODON
    keywords = KeywordsField(label=_("Hashtags"), help_text=_("Separated by commas."))
    address = ServerField(
        label=_("Server"),
        required=False,
        help_text=_("It shows the posts that it knows of. Empty means the usual one."),
    )
    token = TokenField(
        label=_("Access token"),
        required=False,
        help_text=_("Optional. With one that may “read:statuses”, posts, edits and deletions arrive at once."),
    )
    field_order = ["keywords", "address", "token"]

    def clean_keywords(self) -> list[str]:
        keywords: list[str] = self.cleaned_data["keywords"]
        if any(keyword.startswith("@") for keyword in keywords):
            raise forms.ValidationError(_("On Mastodon, only hashtags can be followed."))
        return keywords


def _cap(label: Any) -> forms.DecimalField:
    return forms.DecimalField(label=label, min_value=Decimal(1), max_digits=9, decimal_places=2)


class XForm(SourceForm):
    network = Source.Network.X
    token = TokenField(label=_("Bearer token"), help_text=_("From your app in X's developer console."))
    total_cap = _cap(_("Spend at most, in all (US dollars)"))
    daily_cap = _cap(_("Spend at most, in a day (US dollars)"))
    follows_moments = forms.BooleanField(
        label=_("Also follow the keywords of live moments"),
        required=False,
        help_text=_("Common words can match a great many posts, and each is paid for."),
    )
    field_order = ["keywords", "token", "total_cap", "daily_cap"]

    def clean_token(self) -> str:
        token: str = self.cleaned_data["token"]
        others = Source.objects.filter(network=self.network).exclude(pk=self.source.pk)
        if token and any(_has_token(other, token) for other in others):
            raise forms.ValidationError(_("X allows one stream per token, and another source already has this one."))
        return token


def _has_token(source: Source, token: str) -> bool:
    try:
        return decrypt(source.encrypted_token) == token
    except SourceError:
        return False


class FeedForm(SourceForm):
    network = Source.Network.FEED
    address = AddressField(label=_("Address of the RSS or Atom feed"))
    keywords = KeywordsField(
        label=_("Only articles with these words"), required=False, help_text=_("Empty means every article.")
    )
    hours_back = None  # type: ignore[assignment]
    field_order = ["address"]


FORMS: dict[str, type[SourceForm]] = {form.network: form for form in (BlueskyForm, MastodonForm, XForm, FeedForm)}


def start_form(event: Event, data: Any) -> StartForm:
    form = StartForm(Source(event=event), data)
    if not event.sources.exists():
        form.initial["keywords"] = event.keywords
    return form


class SearchForm(forms.Form):
    days = forms.IntegerField(label=_("Days to go back"), min_value=1, max_value=1000, initial=7)
    login = forms.CharField(label=_("Your Bluesky handle"), max_length=300)
    app_password = TokenField(
        label=_("App password"),
        help_text=_("Make one in Bluesky's settings, under Privacy and security. It is forgotten after the search."),
    )
    server = ServerField(label=_("Your account's server"), required=False, help_text=_("Empty means Bluesky's own."))
