from typing import Any

from django import forms
from django.contrib.auth.password_validation import validate_password

from webapp.teams.models import Invitation, Role


class TeamForm(forms.Form):
    name = forms.CharField(max_length=100, label="Team name")


class InvitationForm(forms.Form):
    role = forms.TypedChoiceField(choices=Role.choices, coerce=int, initial=Role.INVESTIGATOR)


class MemberForm(forms.Form):
    role = forms.TypedChoiceField(choices=[*Role.choices, ("remove", "Remove")])

    def clean_role(self) -> int | None:
        role = self.cleaned_data["role"]
        return None if role == "remove" else int(role)


class TokenForm(forms.Form):
    name = forms.CharField(max_length=100, help_text="What it is for.")
    read_only = forms.BooleanField(required=False, label="It may only read")


class SignUpForm(forms.Form):
    name = forms.CharField(max_length=100, label="Your name")
    email = forms.EmailField(max_length=254, label="E-mail", help_text="You sign in with it.")
    password = forms.CharField(
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
        help_text="Ten characters or more.",
    )
    team_name = forms.CharField(max_length=100, initial="My team")

    def __init__(self, invitation: Invitation, **kwargs: Any) -> None:
        super().__init__(**kwargs)
        if invitation.team:
            del self.fields["team_name"]
