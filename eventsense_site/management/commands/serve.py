import sys
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings

from eventsense_site.accounts.links import needs_first_sign_in, operator, sign_in_link
from eventsense_site.management.base import EventSenseCommand, add_address_arguments
from eventsense_site.serving import listen, start_background_work


class Command(EventSenseCommand):
    help = "Run the web server, the background work and the collectors."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")

    def handle(self, *, host: str, port: int, no_browser: bool, **_: Any) -> None:
        serve = listen(host, port)
        address = self.first_address()
        start_background_work()
        self.stdout.write(f"EventSense is running; Ctrl+C stops it. Open {address}")
        if address != settings.SITE_URL:
            self.stdout.write("That link signs you in, once. `eventsense signin` prints another.")
        self.stdout.flush()
        if sys.stdout.isatty() and not no_browser:
            webbrowser.open(address)
        serve()

    def first_address(self) -> str:
        return sign_in_link(operator()) if needs_first_sign_in() else settings.SITE_URL
