from typing import Any

from django import forms
from django.contrib.auth import forms as auth_forms
from django.contrib.auth.models import User

from eventsense_site.accounts.throttling import count_attempt


class SignInForm(auth_forms.AuthenticationForm):
    def clean(self) -> dict[str, Any]:
        assert self.request
        attempt = count_attempt(self.request, self.cleaned_data.get("username", ""))
        cleaned = super().clean()
        attempt.delete()
        return cleaned


class SignUpForm(auth_forms.UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": ""}


class AccountForm(forms.ModelForm[User]):
    class Meta:
        model = User
        fields = ["username", "email"]
        help_texts = {"username": ""}
