from argparse import ArgumentParser
from typing import Any

from eventsense_site.management.base import EventSenseCommand, add_address_arguments
from eventsense_site.serving import listen


class Command(EventSenseCommand):
    help = "Run the web server alone."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address_arguments(parser)

    def handle(self, *, host: str, port: int, **_: Any) -> None:
        listen(host, port)()
