from datetime import timedelta

import pytest
from django.core.files.base import ContentFile

from monitoring.errors import InputError
from monitoring.importing import ReadOptions, check_files, import_files, job
from monitoring.importing.uploads import job_of, keep_draft, look_at, request_undo, settle_uploads, start
from monitoring.models import Import, Job
from monitoring.readers import reasons
from tests.conftest import START

pytestmark = pytest.mark.django_db(transaction=True)  # files go when a transaction commits


@pytest.fixture
def table(tmp_path):
    def write(name, numbers, header="id,time,author,text", extra=""):
        rows = "".join(f"p{number},2026-11-05 20:00,fan{number},Post {number}\n" for number in numbers)
        (tmp_path / name).write_text(f"{header}\n{extra}{rows}")
        return tmp_path / name

    return write


@pytest.fixture
def kept_files(settings):
    return lambda: list(settings.MEDIA_ROOT.glob("*"))


@pytest.fixture
def on_second_chunk(monkeypatch):
    """Calls a function inside the second chunk's transaction, after its posts are written."""
    monkeypatch.setattr(job, "CHUNK_SIZE", 3)
    monkeypatch.setattr("monitoring.jobs.progress.SECONDS_BETWEEN_WRITES", 0)

    def arrange(action):
        real, calls = job.store, []

        def store(*arguments):
            calls.append(real(*arguments))
            if len(calls) == 2:
                action()
            return calls[-1]

        monkeypatch.setattr(job, "store", store)

    return arrange


@pytest.fixture
def undo(run_jobs):
    def run(upload):
        request_undo(Import.objects.get(pk=upload.pk))
        run_jobs()

    return run


def ids(event):
    return set(event.posts.values_list("source_id", flat=True))


def test_an_import_says_what_it_did_and_keeps_no_file(event, table, kept_files):
    first, second = import_files(event, [table("a.csv", [1, 2]), table("b.csv", [2, 3], extra="p9,soon,ana,Hi\n")])
    assert list(second.describe()) == [
        "b.csv: 1 new, 1 already known, 1 skipped.",
        "  Skipped line 2: its time is not a date (“soon”).",
    ]
    assert (first.state, first.new, kept_files()) == (Import.State.DONE, 2, [])
    assert event.posts.first().time == START  # 20:00 in Athens
    assert event.jobs.filter(kind="analyse", state=Job.State.QUEUED).exists()


def test_one_bad_file_stops_all_before_anything_changes(event, table, kept_files):
    paths = [table("good.csv", [1]), table("bad.csv", [2], header="id,time,author,words")]
    for attempt in (lambda: check_files(paths), lambda: import_files(event, paths)):
        with pytest.raises(InputError, match=r"^bad\.csv: There is no text column"):
            attempt()
    assert (ids(event), event.imports.count(), kept_files()) == (set(), 0, [])


def test_a_fault_deep_in_the_file_takes_back_what_was_stored(event, table, kept_files, monkeypatch):
    monkeypatch.setattr(job, "CHUNK_SIZE", 100)
    path = table("a.csv", range(300))
    path.write_text(path.read_text() + "late,3/4/26,ana,Which month?\n")
    with pytest.raises(InputError, match=r"^a\.csv: The date “3/4/26” on line 302"):
        import_files(event, [path])
    assert (ids(event), event.texts.count(), kept_files()) == (set(), 0, [])


def test_chosen_columns_are_remembered_unless_the_import_was_undone(event, table, undo):
    header = "id,time,author,words"
    [upload] = import_files(event, [table("a.csv", [1], header)], ReadOptions(columns={"text": "words"}))
    assert look_at(table("b.csv", [2], header), ReadOptions(), event)[1].posts[0].text == "Post 2"
    undo(upload)
    assert look_at(table("b.csv", [2], header), ReadOptions(), event)[1].error


@pytest.mark.parametrize("header", ["id,time,author,text", "row,time,author,text"])
def test_a_file_that_comes_again_in_the_right_zone_replaces_its_first_reading(event, table, header):
    path = table("a.csv", [1], header)
    for event.timezone in ("UTC", "UTC", "Europe/Athens"):
        [upload] = import_files(event, [path])
    assert [post.time for post in event.posts.all()] == [START]
    assert upload.remarks == {reasons.REREAD: 2}
    event.timezone = "Europe/Helsinki"  # the same clock
    assert import_files(event, [path])[0].known == 1


def test_posts_can_be_about_one_entity(event, tmp_path):
    path = tmp_path / "cards.csv"
    path.write_text("date,comment\n2026-11-05,Loved it!\n")
    for about in ("home", "capital", "home"):
        import_files(event, [path], ReadOptions(about=about))
    assert sorted(event.posts.values_list("text__about", flat=True)) == ["capital", "home"]


@pytest.mark.parametrize("header", ["id", "row"])
@pytest.mark.parametrize("marks", [("", "home"), ("home", ""), ("", "home", "", "home")])
def test_a_file_that_comes_with_and_without_its_subject_is_stored_once_with_it(event, tmp_path, header, marks):
    path = tmp_path / "cards.csv"
    path.write_text(f"{header},date,comment\n1,2026-11-05,Loved it!\n")
    for about in marks:
        import_files(event, [path], ReadOptions(about=about))
    assert list(event.posts.values_list("text__about", flat=True)) == ["home"]


def test_an_interrupted_import_goes_on_with_the_right_counts(event, table, on_second_chunk, kept_files):
    def die():
        raise KeyboardInterrupt

    path = table("a.csv", [0, *range(8)], extra="bad,,,\n")
    on_second_chunk(die)
    with pytest.raises(KeyboardInterrupt):
        import_files(event, [path])
    assert ids(event) == {"p0"}
    [upload] = import_files(event, [path])
    assert (upload.new, upload.known, upload.skipped, event.posts.count()) == (8, 1, 1, 8)
    assert (event.imports.count(), kept_files()) == (1, [])


def test_a_cancelled_import_keeps_what_it_stored_until_it_is_undone(event, table, on_second_chunk, undo, kept_files):
    on_second_chunk(lambda: event.jobs.get(kind="import").cancel())
    with pytest.raises(InputError, match="cancelled"):
        import_files(event, [table("a.csv", range(20))])
    upload = event.imports.get()
    assert (upload.state, upload.new, event.posts.count(), kept_files()) == (Import.State.STOPPED, 6, 6, [])
    undo(upload)
    assert (event.posts.count(), event.authors.count(), event.texts.count()) == (0, 0, 0)


def test_undo_keeps_what_another_import_or_a_source_also_brought(event, table, add_posts, undo):
    add_posts({"source_id": "p1", "text": "Post 1", "author": "fan1"})
    first, second = import_files(event, [table("a.csv", [1, 2, 3, 4]), table("b.csv", [4, 5])])
    add_posts({"source_id": "p2", "text": "Post 2", "author": "fan2"})
    undo(first)
    assert ids(event) == {"p1", "p2", "p4", "p5"}
    undo(second)
    assert ids(event) == {"p1", "p2"}
    assert import_files(event, [table("b.csv", [4, 5])])[0].new == 2


def test_no_file_lingers(event, kept_files):
    forgotten, cancelled, fresh = (
        keep_draft(event, ContentFile(b"time,text\n2026-11-05,Hi", "a.csv")) for _ in range(3)
    )
    event.imports.filter(pk=forgotten.pk).update(created=forgotten.created - timedelta(days=2))
    start(cancelled, *look_at(cancelled.path, ReadOptions(), event))
    job_of(cancelled).cancel()
    settle_uploads()
    assert list(event.imports.values_list("state", flat=True)) == [Import.State.DRAFT, Import.State.STOPPED]
    assert kept_files() == [fresh.path]
    event.delete()
    assert kept_files() == []
