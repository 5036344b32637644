"""Keep this version's database for later versions to open. At each release: python -m tests.upgrades.make"""

import sqlite3
from contextlib import closing
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_LZMA, ZipFile

from tests.services import ROOT, Installation

FOLDER = Path(__file__).parent
SAMPLE = ROOT / "eventsense_site" / "sample"
KEY = {"EVENTSENSE_SECRET_KEY": "the key of the upgrade fixtures, which guards nothing"}

PEOPLES_WORK = """
from analytics.truth.labels import Labels
from analytics.truth.recording import record
from entities.catalogue import import_ratings
from monitoring.encryption import encrypt
from monitoring.readers.records import Deletion
from monitoring.storing import store
from pathlib import Path
event, user = Event.objects.get(), User.objects.create_user("organiser")
event.memberships.create(user=user, role=3)
import_ratings(event, Path({ratings!r}))
first, second = event.posts.order_by("time")[:2]
record(event, user, "random", first, Labels("negative"), "A note")
store(event, [Deletion(second.network, second.source_id)])
event.topics.filter(pk=event.topics.earliest("pk").pk).update(title="Our own title", renamed=True, edited=True)
event.account_marks.create(folded_handle="thermaikosff", kind="own")
event.sources.create(network="x", keywords=["#fest"], state="paused", total_cap=5, encrypted_token=encrypt("token"))
AlertRules.objects.update_or_create(event=event, defaults={{"watchwords": ["refund"]}})
SummaryLink.objects.create(event=event, token="shared", hides_rankings=False)
"""


def main():
    with TemporaryDirectory() as scratch:
        product = Installation(home := Path(scratch), **KEY)
        product.run("analyse", SAMPLE / "posts.csv", "--event", "fest", "--catalogue", SAMPLE / "catalogue.csv")
        product.run("shell", "--command", PEOPLES_WORK.format(ratings=str(SAMPLE / "ratings.csv")))
        product.run("analyse", "--event", "fest", "--out", home)
        [database] = home.glob("*.sqlite3")
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("VACUUM")
        with ZipFile(FOLDER / f"{version('eventsense')}.zip", "w", ZIP_LZMA) as archive:
            for path in (database, *home.glob("*.jsonl")):
                archive.write(path, path.name)


if __name__ == "__main__":
    main()
