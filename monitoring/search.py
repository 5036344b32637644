"""Full-text search over `Text.words`: FTS5 on SQLite, a tsvector index on PostgreSQL."""

import re
from typing import Any

from django.db import connection, connections

from monitoring.models import Event
from monitoring.text.cleaning import URL, fold

MAX_TERMS = 20

_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|[^\W_\u3040-\u30ff\u3400-\u9fff]+")
_PHRASE = re.compile(r'"([^"]*)"|(\S+)')

_FORGET_OLD = (
    "INSERT INTO text_search (text_search, rowid, words) SELECT 'delete', old.id, old.words WHERE old.words > '';"
)
_LEARN_NEW = "INSERT INTO text_search (rowid, words) SELECT new.id, new.words WHERE new.words > '';"
_INDEX = {
    "sqlite": [
        "CREATE VIRTUAL TABLE IF NOT EXISTS text_search USING fts5(words, content='', columnsize=0, tokenize='ascii')",
        f"CREATE TRIGGER IF NOT EXISTS text_added AFTER INSERT ON monitoring_text BEGIN {_LEARN_NEW} END",
        f"CREATE TRIGGER IF NOT EXISTS text_removed AFTER DELETE ON monitoring_text BEGIN {_FORGET_OLD} END",
        "CREATE TRIGGER IF NOT EXISTS text_changed AFTER UPDATE OF words ON monitoring_text "
        f"WHEN old.words != new.words BEGIN {_FORGET_OLD} {_LEARN_NEW} END",
    ],
    "postgresql": [
        "CREATE INDEX IF NOT EXISTS text_search ON monitoring_text USING gin (to_tsvector('simple', words))"
    ],
}


def install_index(using: str, **_: Any) -> None:
    """Runs after every migration, because SQLite drops a table's triggers whenever it alters the table."""
    database = connections[using]
    if "monitoring_text" in database.introspection.table_names():
        with database.cursor() as cursor:
            for statement in _INDEX[database.vendor]:
                cursor.execute(statement)


def searchable(text: str) -> str:
    """Only letters and digits reach either database, so both split words alike and no query syntax gets through."""
    return " ".join(_WORD.findall(fold(URL.sub(" ", text))))


def search(event: Event, query: str) -> list[int]:
    """Ids of texts that hold every word and "quoted phrase" of `query`. A word ending in * matches as a prefix.

    On SQLite the ids may include other events' texts: the caller intersects them with its own.
    """
    parts = [(searchable(quoted or bare), bare.endswith("*")) for quoted, bare in _PHRASE.findall(query)]
    phrases = [(words, is_prefix) for words, is_prefix in parts if words][:MAX_TERMS]
    if not phrases:
        return []
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            match = " & ".join(words.replace(" ", " <-> ") + ":*" * is_prefix for words, is_prefix in phrases)
            cursor.execute(
                "SELECT id FROM monitoring_text "
                "WHERE event_id = %s AND to_tsvector('simple', words) @@ to_tsquery('simple', %s)",
                [event.pk, match],
            )
        else:
            match = " ".join(f'"{words}"' + "*" * is_prefix for words, is_prefix in phrases)
            cursor.execute("SELECT rowid FROM text_search WHERE text_search MATCH %s", [match])
        return [row[0] for row in cursor.fetchall()]
