import json
import sqlite3
from contextlib import closing
from urllib.request import urlopen
from zipfile import ZipFile

import pytest

from tests.upgrades.make import FOLDER, KEY

PEOPLES_WORK = """
from monitoring.encryption import decrypt
print(decrypt(Source.objects.get().encrypted_token), Annotation.objects.get().note, AlertRules.objects.get().watchwords)
print(Topic.objects.get(renamed=True).title)
"""


def row_counts(home):
    [path] = home.glob("*.sqlite3")
    with closing(sqlite3.connect(path)) as database:
        tables = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE sql LIKE 'CREATE TABLE%'")]
        return {name: database.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for name in tables}


def rows(path):
    return [json.loads(line) for line in path.read_bytes().splitlines()]


@pytest.mark.parametrize("release", sorted(FOLDER.glob("*.zip")), ids=lambda path: path.stem)
def test_a_released_database_opens_whole(release, installation):
    home = installation.home
    installation.environment |= KEY
    with ZipFile(release) as archive:
        archive.extractall(home)
    before = row_counts(home)

    installation.run("export", "fest", "--out", home / "now")
    after = row_counts(home)
    assert [table for table, count in before.items() if after.get(table, 0) < count] == []
    for name in ("posts.jsonl", "windows.jsonl"):
        then, now = rows(home / name), rows(home / "now" / name)
        assert [{key: row[key] for key in then[0]} for row in now] == then
    assert "token A note ['refund']\nOur own title" in installation.run("shell", "--command", PEOPLES_WORK)

    (more := home / "more.csv").write_text("time,text\n2026-11-20 10:00,See you next year\n")
    assert "480 posts" in installation.run("analyse", more, "--event", "fest")
    _, address = installation.serve()
    assert b"is the most discussed" in urlopen(f"{address.partition('/sign-in/')[0]}/shared/shared/").read()
