from collections.abc import Mapping, Sequence

from django import forms
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise


class ColumnsForm(forms.Form):
    """For each field, the column that holds it."""

    def __init__(
        self,
        data: Mapping[str, str] | None,
        labels: Mapping[str, StrOrPromise],
        headers: Sequence[str],
        current: Mapping[str, str],
    ) -> None:
        super().__init__(data, initial=dict(current), prefix="column", label_suffix="")
        choices = [("", _("(none)")), *((header, header) for header in headers)]
        for name, label in labels.items() if headers else ():
            self.fields[name] = forms.ChoiceField(label=label, choices=choices, required=False)

    def corrections(self, guessed: Mapping[str, str]) -> dict[str, str]:
        """The choices that differ from what EventSense would have guessed."""
        chosen = self.cleaned_data if self.is_valid() else self.initial
        return {name: chosen.get(name, "") for name in self.fields if chosen.get(name, "") != guessed.get(name, "")}
