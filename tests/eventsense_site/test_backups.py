import zipfile

from django.conf import settings

from eventsense_site.backups import back_up, restore
from monitoring.models import Source
from tests.services import Installation

SAMPLE = settings.PACKAGE / "sample"
FILES = ("posts.jsonl", "windows.jsonl", "summary.json")


def exported(product):
    product.run("export", "fest", "--out", product.home / "out")
    return [(product.home / "out" / name).read_text() for name in FILES]


def test_a_running_installation_moves_from_sqlite_to_postgresql(installation, postgres, tmp_path):
    installation.run("analyse", SAMPLE / "posts.csv", "--event", "fest", "--catalogue", SAMPLE / "catalogue.csv")
    installation.serve()
    installation.run("backup", backup := tmp_path / "backup.zip")
    assert backup.stat().st_mode & 0o077 == 0
    assert "already has events" in installation.run("restore", backup, succeeds=False)

    moved = Installation(tmp_path / "moved", DATABASE_URL=postgres.new_database())
    moved.run("restore", backup)
    assert exported(moved) == exported(installation)
    assert (moved.home / "secret-key").read_text() == (installation.home / "secret-key").read_text()

    (more := tmp_path / "more.csv").write_text("time,text\n2026-11-20 10:00,See you next year\n")
    assert "481 posts" in moved.run("analyse", more, "--event", "fest")
    moved.run("backup", backup)
    back = Installation(tmp_path / "back")
    back.run("restore", backup)
    assert exported(back) == exported(moved)


def test_only_a_backup_is_restored(installation, tmp_path):
    assert "not an EventSense backup" in installation.run("restore", SAMPLE / "posts.csv", succeeds=False)
    with zipfile.ZipFile(newer := tmp_path / "newer.zip", "w") as archive:
        archive.writestr("manifest.json", '{"migrations": [["monitoring", "9999_future"]], "secret_key": ""}')
    assert "newer EventSense" in installation.run("restore", newer, succeeds=False)


def test_a_source_is_backed_up_with_its_bill(transactional_db, event, tmp_path):
    event.sources.create(network="x", total_cap="99.50", spent="0.015", spending_day="2026-11-05")
    before = list(Source.objects.values())
    back_up(backup := tmp_path / "backup.zip")
    event.delete()
    restore(backup)
    assert list(Source.objects.values()) == before
