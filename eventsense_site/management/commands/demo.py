from django.conf import settings

from entities.catalogue import import_catalogue, import_ratings
from eventsense_site.accounts.links import operator, sign_in_link
from eventsense_site.management.commands import serve
from monitoring.importing import import_files
from monitoring.models import AccountMark, Event

SAMPLE = settings.PACKAGE / "sample"


class Command(serve.Command):
    help = "Open an analysed sample festival, which is invented, in the browser."

    def first_address(self) -> str:
        event, _ = Event.objects.get_or_create(
            slug="thermaikos-sample",
            defaults={
                "name": "Thermaikos Film Festival (invented sample)",
                "timezone": "Europe/Athens",
                "languages": ["el", "en"],
            },
        )
        if not event.fact_blocks.exists():
            event.account_marks.get_or_create(folded_handle="thermaikosff", kind=AccountMark.Kind.OWN)
            import_catalogue(event, SAMPLE / "catalogue.csv")
            import_ratings(event, SAMPLE / "ratings.csv")
            import_files(event, [SAMPLE / "posts.csv"], listener=self.show_progress)
        self.analyse(event)
        return sign_in_link(operator(), event.get_absolute_url())
