from typing import Any

import httpx2
from django import forms
from django.conf import settings
from django.core.validators import RegexValidator, URLValidator
from django.utils.translation import gettext_lazy as _

from monitoring.collecting.wording import explain
from monitoring.sources.addresses import public_addresses
from monitoring.sources.faults import SourceError
from monitoring.sources.matching import Keyword, split_keywords

MOST_KEYWORDS = 25
LONGEST_KEYWORD = 100


class KeywordsField(forms.CharField):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, list) else value

    def clean(self, value: Any) -> list[str]:
        keywords = split_keywords(super().clean(value))
        if self.required and not keywords:
            raise forms.ValidationError(self.error_messages["required"])
        if len(keywords) > MOST_KEYWORDS or any(len(keyword) > LONGEST_KEYWORD for keyword in keywords):
            limits = {"count": MOST_KEYWORDS, "length": LONGEST_KEYWORD}
            raise forms.ValidationError(_("Use up to %(count)s, each of up to %(length)s characters.") % limits)
        for keyword in keywords:
            if not Keyword.parse(keyword).is_usable:
                raise forms.ValidationError(_("“%(keyword)s” has no word to look for.") % {"keyword": keyword})
        return keywords


class AddressField(forms.URLField):
    """Refuses a private address at once. That is a courtesy: each connection is checked again."""

    default_validators = [URLValidator(schemes=["http", "https"])]

    def __init__(self, **options: Any) -> None:
        super().__init__(assume_scheme="https", max_length=1000, **{"widget": forms.TextInput, **options})

    def clean(self, value: Any) -> str:
        if not (address := super().clean(value)):
            return ""
        try:
            url = httpx2.URL(address)
            if url.userinfo:
                raise forms.ValidationError(_("Leave the user name and password out of the address."))
            if not settings.ALLOW_PRIVATE_ADDRESSES:
                public_addresses(url.raw_host.decode())
        except httpx2.InvalidURL:
            raise forms.ValidationError(URLValidator.message) from None
        except SourceError as error:
            raise forms.ValidationError(explain(error.fault)) from None
        return str(address)


class ServerField(AddressField):
    """A token will be sent there."""

    def clean(self, value: Any) -> str:
        if not (address := super().clean(value)):
            return ""
        if not address.startswith("https:") and not settings.ALLOW_PRIVATE_ADDRESSES:
            raise forms.ValidationError(_("The address must start with https://."))
        return str(httpx2.URL(address).join("/")).rstrip("/")


class TokenField(forms.CharField):
    widget = forms.PasswordInput(attrs={"autocomplete": "new-password"})
    default_validators = [RegexValidator(r"^[!-~]{1,1000}\Z", _("A token has no spaces. Copy it again."))]
