"""To mend the catalogue: `make messages`, translate what is new or fuzzy, and `make messages` again."""

import re
import shutil
import subprocess
from gettext import GNUTranslations
from io import BytesIO

import pytest
from django.conf import settings
from django.core.management import call_command
from pypdf import PdfReader

from monitoring.models import Role
from tests.services import ROOT

CATALOGUE = settings.PACKAGE / "locale/el/LC_MESSAGES/django.po"
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[sd]|\{\w*\}|</?\w+")

needs_gettext = pytest.mark.skipif(not shutil.which("msgfmt"), reason="gettext is not installed")


def messages(compiled):
    """Greek by English, which for a plural is a pair of the singular and the form's number."""
    return {english: greek for english, greek in GNUTranslations(BytesIO(compiled))._catalog.items() if english}


@pytest.fixture
def shipped():
    return messages(CATALOGUE.with_suffix(".mo").read_bytes())


@needs_gettext
def test_every_string_in_the_source_is_translated(tmp_path, monkeypatch, settings):
    # On a copy, because makemessages writes beside the files that it reads.
    for folder in ("analytics", "entities", "monitoring", "eventsense_site", "templates"):
        for path in (path for kind in ("py", "html", "txt") for path in (ROOT / folder).rglob(f"*.{kind}")):
            copy = tmp_path / path.relative_to(ROOT)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "found"]
    call_command("makemessages", locale=["el"], extensions=["html,txt,py"], keep_pot=True, verbosity=0)
    wanted = tmp_path / "found/django.pot"
    assert wanted.read_text("utf-8").count("\nmsgid ") > 900
    comparison = subprocess.run(["msgcmp", CATALOGUE, wanted], capture_output=True, text=True, check=False)
    assert comparison.returncode == 0, comparison.stderr


@needs_gettext
def test_the_compiled_catalogue_is_current(shipped):
    compiled = subprocess.run(["msgfmt", "--check-format", "-o", "-", CATALOGUE], capture_output=True, check=True)
    assert shipped == messages(compiled.stdout)


def test_translations_keep_their_placeholders_and_tags(shipped):
    """msgfmt checks plurals, whose English singular may leave the number out."""
    single = {english: greek for english, greek in shipped.items() if isinstance(english, str)}
    assert len(single) > 800
    assert [
        english
        for english, greek in single.items()
        if set(PLACEHOLDER.findall(english)) != set(PLACEHOLDER.findall(greek))
    ] == []


def test_the_summary_and_the_report_come_in_greek(add_film, say, client_of):
    say("Salt is superb", "positive", about=add_film("Salt"), times=6)
    viewer = client_of(Role.VIEWER)
    viewer.post("/language/", {"language": "el"})
    page = viewer.get("/events/fest/").text
    pdf = PdfReader(BytesIO(viewer.post("/events/fest/report/", {"as": "pdf"}).content))
    report = " ".join(" ".join(each.extract_text() for each in pdf.pages).split())
    assert '<html lang="el">' in page
    assert "+1,00" in page
    for text in (re.sub("<[^>]*>", "", page), report):
        assert "Το «Salt» συζητήθηκε περισσότερο, σε 6 αναρτήσεις." in text
        assert "6 άτομα με γνώμη" in text
        assert "opinion" not in text
