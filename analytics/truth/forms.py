from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from analytics.evaluation.measures.moments import keyword_words
from analytics.models import Label, Labelling, TrueMoment
from analytics.truth.labels import Labels
from analytics.truth.reviews import Question
from monitoring.models import Event
from monitoring.readers.values import plain


class LabelForm(forms.Form):
    """An entity without an answer of its own takes the sentiment of the post."""

    sentiment = forms.ChoiceField(choices=Label, error_messages={"required": _("Choose the post's sentiment.")})
    note = forms.CharField(max_length=500, required=False)

    def __init__(self, event: Event, data: QueryDict) -> None:
        super().__init__(data)
        self.has_catalogue = event.entities.exists()
        ticked = [plain(key) for key in data.getlist("entities")]
        self.keys = sorted(event.entities.filter(key__in=ticked).values_list("key", flat=True))
        for key in self.keys:
            self.fields[f"toward:{key}"] = forms.ChoiceField(choices=Label, required=False)

    def labels(self) -> Labels:
        sentiment = self.cleaned_data["sentiment"]
        toward = {key: self.cleaned_data[f"toward:{key}"] or sentiment for key in self.keys}
        # "No entities" must not be recorded before there is a catalogue, or it would block the links of a later one.
        return Labels(sentiment, tuple(self.keys) if self.has_catalogue else None, toward)


class ReviewForm(forms.Form):
    def __init__(self, questions: Sequence[Question], data: QueryDict) -> None:
        super().__init__(data)
        for question in questions:
            self.fields[question.name] = forms.ChoiceField(choices=list(question.choices.items()))


class LabellingForm(forms.ModelForm[Labelling]):
    class Meta:
        model = Labelling
        fields = ["second_round", "double_percent"]


class LabelFileForm(forms.Form):
    file = forms.FileField(
        label=_("File of labels"),
        help_text=_("A table with an id column and label, entities, target and label, or topic."),
    )


class TrueMomentForm(forms.ModelForm[TrueMoment]):
    required_words = forms.CharField(
        label=_("Keywords it must have"),
        max_length=1000,
        help_text=_("Separate them with commas, and alternatives with a slash: projector, failed/broke"),
    )
    optional_words = forms.CharField(label=_("Other fitting keywords"), max_length=1000, required=False)

    class Meta:
        model = TrueMoment
        fields = ["time", "description"]
        widgets = {"time": forms.DateTimeInput({"type": "datetime-local", "step": 1})}

    def clean_required_words(self) -> list[list[str]]:
        groups = [words for part in self.cleaned_data["required_words"].split(",") if (words := keyword_words([part]))]
        if not groups:
            raise forms.ValidationError(_("Give at least one word."))
        return groups

    def save(self, *args: Any, **kwargs: Any) -> TrueMoment:
        self.instance.required = self.cleaned_data["required_words"]
        self.instance.optional = keyword_words([self.cleaned_data["optional_words"]])
        return super().save(*args, **kwargs)
