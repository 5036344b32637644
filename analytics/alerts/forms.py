import re
from typing import Any

from django import forms
from django.conf import settings
from django.core.validators import validate_email
from django.utils.translation import get_language
from django.utils.translation import gettext_lazy as _

from analytics.models import AlertKind, AlertRules
from monitoring.collecting.fields import AddressField, KeywordsField
from monitoring.encryption import encrypt
from monitoring.text.cleaning import clean

MOST_RECIPIENTS = 20

_KINDS = [(value, label) for value, label in AlertKind.choices if value != AlertKind.TEST]


class RulesForm(forms.Form):
    emails = forms.CharField(label=_("E-mail addresses"), required=False, help_text=_("Separated by commas."))
    webhook = AddressField(
        label=_("Slack webhook"),
        required=False,
        help_text=_("The address of an incoming webhook in Slack, or in a chat that takes the same messages."),
        widget=forms.PasswordInput(attrs={"autocomplete": "new-password"}),
    )
    forget_webhook = forms.BooleanField(label=_("Remove the saved webhook"), required=False)
    watchwords = KeywordsField(
        label=_("Watchwords"),
        required=False,
        help_text=_("Such as “wheelchair, refund”. One post is enough, as a quiet complaint never makes a moment."),
    )
    influential_followers = forms.IntegerField(
        label=_("Followers that make an account influential"), min_value=1, max_value=10**9
    )
    kinds = forms.MultipleChoiceField(
        label=_("Raise an alert for"), choices=_KINDS, required=False, widget=forms.CheckboxSelectMultiple
    )

    def __init__(self, rules: AlertRules, data: Any = None) -> None:
        initial = {
            "emails": ", ".join(rules.emails),
            "watchwords": rules.watchwords,
            "influential_followers": rules.influential_followers,
            "kinds": [kind for kind, _label in _KINDS if kind not in rules.muted],
        }
        super().__init__(data, initial=initial)
        self.rules = rules
        if rules.encrypted_webhook:
            self.fields["webhook"].help_text = _("One is saved. Leave this empty to keep it.")
        else:
            del self.fields["forget_webhook"]
        if not settings.MAILERS:
            self.fields["emails"].disabled = True
            self.fields["emails"].help_text = _(
                "E-mail needs a mail server, which this installation has not been given."
            )

    def clean_emails(self) -> list[str]:
        emails = list(dict.fromkeys(re.findall(r"[^\s,;]+", self.cleaned_data["emails"])))
        if len(emails) > MOST_RECIPIENTS:
            raise forms.ValidationError(_("Give up to %(count)s addresses.") % {"count": MOST_RECIPIENTS})
        for email in emails:
            validate_email(email)
        return emails

    def clean_watchwords(self) -> list[str]:
        watchwords: list[str] = self.cleaned_data["watchwords"]
        if any(clean(word) != word for word in watchwords):
            raise forms.ValidationError(_("A watchword cannot be an account or a link."))
        return watchwords

    def save(self) -> None:
        given = self.cleaned_data
        values = {name: given[name] for name in ("emails", "watchwords", "influential_followers")}
        values |= {"muted": [kind for kind, _label in _KINDS if kind not in given["kinds"]], "language": get_language()}
        if given["webhook"] or given.get("forget_webhook"):
            values["encrypted_webhook"] = encrypt(given["webhook"])
        AlertRules.objects.filter(pk=self.rules.pk).update(**values)
