"""Which of a catalogue's columns holds what, and which are nobody's business."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace

from monitoring.readers.layouts import names
from monitoring.readers.tables import Table, column_key
from monitoring.text.cleaning import fold

USUAL_NAMES = {
    "title": "title, project_title, film_title, movie_title, film, movie, name, entity, τίτλος, ταινία, όνομα, titre, "
    "titel, título, titolo",
    "id": "id, const, key, slug, catalogue_id, film_id, imdb_id",
    "kind": "kind, title_type",
    "aliases": "aliases, alias, also_known_as, aka, other_titles, hashtags",
    "original_title": "original_title, project_title_original_language, πρωτότυπος τίτλος",
    "director": "director, directors, directed_by, σκηνοθέτης, σκηνοθεσία",
    "cast": "cast, key_cast, actors, starring, ηθοποιοί",
    "description": "description, synopsis, plot, logline, overview, summary, περιγραφή, υπόθεση, σύνοψη",
}
TRANSLATED = ("title", "aliases", "director", "cast", "description")
PROPERTY, IGNORED = "property", "ignore"
STATUS = "Judging Status"
# With year and position, a Letterboxd list's header outweighs the decoy above it.
EXPECTED = [*(name for listing in USUAL_NAMES.values() for name in names(listing)), "year", "position", STATUS]

_FILMFREEWAY_PUBLIC = names(
    "Project Title, Project Title (Original Language), Directors, Key Cast, Submission Categories, "
    f"Country of Origin, Duration, Completion Date, Twitter, {STATUS}"
)
_LIST_KEEPING = names("Position, Created, Modified, Date, Date Rated, Your Rating, Tags, Description")
_PRIVATE = re.compile(
    r"\be ?mail|(?:\b|tele|cell)phone|password|passcode|screener|submission link|τηλεφων|διευθυνση\b(?! φωτ)|κινητο"
    r"|\b(?:address|mobile|tel|contact|pwd|birth\w*|dob|postal|postcode|zip|iban)\b"
)
_LANGUAGE_NAMES = {"english": "en", "greek": "el", "gr": "el", "french": "fr", "german": "de", "spanish": "es"}


def words_of(header: str) -> list[str]:
    return re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header)))


def without_private_columns(table: Table) -> Table:
    """FilmFreeway's export describes the submitters in dozens of columns, so from it only listed ones are kept."""
    if table.find("Project Title") and table.find(STATUS, "Submission Status", "Submission Password"):
        public = set(map(column_key, _FILMFREEWAY_PUBLIC))
    else:
        public = {key for key, header in table.headers.items() if not _PRIVATE.search(" ".join(words_of(header)))}
    return replace(table, headers={key: header for key, header in table.headers.items() if key in public})


def has_passwords(headers: Iterable[str]) -> bool:
    return any("password" in header.lower() for header in headers)


def find_uses(table: Table, chosen: Mapping[str, str]) -> dict[str, str]:
    """For each column key, a field ("title", or with a language "title:el"), PROPERTY or IGNORED.

    `chosen` gives uses by header.
    """
    uses = {key: _translated_field(header) or PROPERTY for key, header in table.headers.items()}
    uses |= {key: field for field, listing in USUAL_NAMES.items() if (key := table.find(*names(listing)))}
    if table.find("Position", "Const", "Letterboxd URI") and table.find("URL", "Letterboxd URI"):
        # In IMDb's and Letterboxd's lists these are about the list, and a description is its owner's note.
        uses |= {key: IGNORED for key in map(table.find, _LIST_KEEPING) if key}
    if status := table.find(STATUS):
        uses[status] = IGNORED
    return uses | {table.require(header): use for header, use in chosen.items()}


def _translated_field(header: str) -> str | None:
    """For the likes of "title_el", "Title (Greek)" and "English title"."""
    words = words_of(header)
    if len(words) > 1 and words[0] in _LANGUAGE_NAMES:
        words = [*words[1:], words[0]]
    language = _LANGUAGE_NAMES.get(words[-1], words[-1]) if words else ""
    if re.fullmatch("[a-z]{2}", language) and language not in ("id", "no"):
        for field in TRANSLATED:
            if "".join(words[:-1]) in map(column_key, names(USUAL_NAMES[field])):
                return f"{field}:{language}"
    return None
