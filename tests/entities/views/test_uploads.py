import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from entities.models import Rating
from monitoring.models import Event, Import, Role
from monitoring.readers import limits

POSTS = "time,author,text\n2026-11-05 20:00,ana,Bravo <b>all</b>\nsoon,bo,When?\n"
ODD_POSTS = "sent;said\n5/11/2026 20:00;Bravo\n"
FILMFREEWAY = (
    "Project Title,Email,Submission Password,Judging Status\n"
    "Home,ana@example.org,hunter2,Selected\nCapital,bo@example.org,hunter3,Award Winner\nAway,,,Not Selected\n"
)
URL = "/events/fest/uploads/"


@pytest.fixture
def organiser(client_of):
    return client_of(Role.ORGANISER)


@pytest.fixture
def send(organiser):
    def upload(kind, *contents):
        files = [SimpleUploadedFile(f"file{number}.csv", text.encode()) for number, text in enumerate(contents)]
        return organiser.post(URL, {kind: files}, follow=True)

    return upload


@pytest.fixture
def submit(organiser):
    """Sends a preview's form as a browser would, with some changes."""

    def post(preview, **changes):
        shown = {field.html_name: field.value() or "" for field in preview.context["columns"]}
        return organiser.post(preview.request["PATH_INFO"], shown | changes, follow=True)

    return post


def test_preview_then_import(event, send, submit, organiser, run_jobs):
    preview = send("posts", POSTS)
    assert "Bravo &lt;b&gt;all&lt;/b&gt;" in preview.text
    assert "5 Nov 2026, 20:00" in preview.text
    assert not event.posts.exists()
    for _click in range(2):
        submit(preview, **{"import": "one"})
    run_jobs()
    result = organiser.get(preview.request["PATH_INFO"])
    assert (event.posts.count(), event.imports.get().known) == (1, 0)
    assert "its time is not a date: <code>soon</code>" in result.text


def test_answers_serve_every_waiting_file_that_is_alike(event, send, submit, run_jobs):
    preview = send("posts", ODD_POSTS, ODD_POSTS.replace("Bravo", "Encore"), POSTS, "when,words\n2026-11-05,Hi")
    answers = {"column-text": "said", "column-time": "sent", "import": "all"}
    assert "can be read in two ways" in submit(preview, **answers).text
    submit(preview, **answers, date_order="dmy")
    run_jobs()
    assert {(post.time.month, post.text.content) for post in event.posts.all()} == {
        (11, "Bravo"),
        (11, "Encore"),
        (11, "Bravo <b>all</b>"),
    }
    assert event.imports.get(state=Import.State.DRAFT).name == "file3.csv"
    again = send("posts", ODD_POSTS)
    assert again.context["columns"]["text"].value() == "said"
    assert "can be read in two ways" in again.text


def test_pasted_comments_about_one_film(event, organiser, submit, add_film, run_jobs):
    add_film("Home")
    preview = organiser.post(URL, {"comments": 'Loved it!\nLoved it!\n"Slow", sadly', "day": "2026-11-05"}, follow=True)
    submit(preview, about="home", **{"import": "one"})
    run_jobs()
    assert sorted(event.posts.values_list("text__content", "text__about")) == [
        ('"Slow", sadly', "home"),
        *[("Loved it!", "home")] * 2,
    ]


@pytest.mark.parametrize(
    ("kind", "content", "message"),
    [
        ("posts", "", "file0.csv: The file is empty."),
        ("catalogue", " \n", "file0.csv: The file is empty."),
        ("posts", FILMFREEWAY, "Is it a catalogue?"),
        ("posts", "x" * 2000, "It is larger than"),
    ],
)
def test_a_refused_file_is_not_kept(event, send, monkeypatch, kind, content, message):
    monkeypatch.setattr(limits, "UPLOAD_BYTES", 1024)
    assert message in send(kind, content).text
    assert not event.imports.exists()


def test_submitters_details_are_neither_kept_nor_shown(event, send, submit, settings):
    preview = send("catalogue", FILMFREEWAY)
    [kept] = settings.MEDIA_ROOT.iterdir()
    for text in (preview.text, kept.read_text()):
        assert "Home" in text
        assert "hunter" not in text
        assert "example.org" not in text
    assert preview.context["entity_count"] == 1
    submit(preview, status=["Selected", "Award Winner"], **{"import": "one"})
    assert [entity.title for entity in event.entities.all()] == ["Capital", "Home"]


@pytest.mark.parametrize(("choice", "titles"), [({}, ["Home", "Old"]), ({"remove": "on"}, ["Home"])])
def test_a_catalogue_removes_entries_only_when_told_to(event, send, submit, add_film, choice, titles):
    add_film("Old")
    preview = send("catalogue", "Work,By\nHome,Ana Reel\n")
    assert "no title column" in preview.text
    submit(preview, **{"column-0": "title", "column-1": "director", "import": "one"}, **choice)
    assert [entity.title for entity in event.entities.all()] == titles
    assert send("catalogue", "Work,By\nNext,Bo Lee\n").context["entities"][0][1].directors == {"": ["Bo Lee"]}


def test_ratings_with_a_corrected_column(send, submit, add_film):
    add_film("Home")
    submit(send("ratings", "film,score,mark\nHome,99,4.5\n"), **{"column-average": "mark", "import": "one"})
    assert Rating.objects.get().average == 4.5


def test_discard_and_stop(event, send, submit, organiser, run_jobs):
    discarded, stopped = send("posts", POSTS).context["upload"], submit(send("posts", POSTS), **{"import": "one"})
    organiser.post(reverse("upload-take-back", args=["fest", discarded.pk]), {"discard": ""})
    organiser.post(reverse("upload-take-back", args=["fest", stopped.context["upload"].pk]), {"stop": ""})
    run_jobs()
    assert (event.imports.get().state, event.posts.count()) == (Import.State.STOPPED, 0)


def test_only_the_events_organisers_get_in(send, client_of):
    upload = send("posts", POSTS).context["upload"]
    annotator, outsider = client_of(Role.ANNOTATOR), client_of(of=Event.objects.create(slug="other", name="Other"))
    for name, arguments in (("uploads", []), ("upload", [upload.pk]), ("upload-take-back", [upload.pk])):
        url = reverse(name, args=["fest", *arguments])
        assert (annotator.post(url).status_code, outsider.post(url).status_code) == (403, 404)
    assert outsider.get(reverse("upload", args=["other", upload.pk])).status_code == 404


def test_an_organiser_corrects_imports_and_undoes_a_file_in_a_browser(event, member, visit, run_jobs):
    page = visit(member(), URL)
    page.get_by_label("Drop files of posts").set_input_files(
        {"name": "cards.csv", "mimeType": "text/csv", "buffer": ODD_POSTS.encode()}
    )
    page.locator("#preview[data-htmx-powered]").wait_for()  # the form is drawn before htmx listens to it
    page.get_by_label("Text", exact=True).select_option("said")
    page.get_by_text("Choose the column for “Time”").wait_for()
    page.get_by_label("Time", exact=True).select_option("sent")
    page.get_by_label("The day, as in").check()
    page.get_by_role("cell", name="5 Nov 2026, 20:00").wait_for()
    page.get_by_role("button", name="Import").click()
    page.get_by_role("button", name="Stop").wait_for()
    run_jobs()
    page.get_by_text("Imported").wait_for()
    assert event.posts.get().text.content == "Bravo"

    page.on("dialog", lambda dialog: dialog.accept())
    page.get_by_role("button", name="Undo").click()
    page.get_by_text("Undoing").wait_for()
    run_jobs()
    page.get_by_text("Undone").wait_for()
    assert not event.posts.exists()
