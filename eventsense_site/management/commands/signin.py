from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import User

from eventsense_site.accounts.links import operator, sign_in_link
from eventsense_site.management.base import EventSenseCommand
from monitoring.errors import InputError


class Command(EventSenseCommand):
    help = "Print a link that signs a user in once, and lets them choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="default: the operator")

    def handle(self, *, username: str | None, **_: Any) -> None:
        user = User.objects.filter(username=username).first() if username else operator()
        if user is None:
            raise InputError(f"There is no user “{username}”.")
        self.stdout.write(sign_in_link(user))
