from monitoring.models import Event, Role

METHODS = {"action": "methods", "linking": "names", "sentiment": "naive-bayes", "topics": "off", "live": "off"}


def test_creating_an_event(client_of):
    organiser = client_of()
    form = {"name": "Φεστιβάλ Δράμας", "timezone": "Europe/Athens", "languages": "EL, en", "own_accounts": "@Drama"}
    assert organiser.post("/new/", form).url == "/events/festival-dramas/uploads/"
    assert organiser.post("/new/", form).url == "/events/festival-dramas-2/uploads/"
    event = Event.objects.get(slug="festival-dramas")
    assert (event.languages, event.role_of(organiser.user)) == (["el", "en"], Role.ORGANISER)
    assert list(event.account_marks.values_list("folded_handle", "kind")) == [("drama", "own")]


def test_a_viewer_cannot_create_events(client_of):
    assert client_of(Role.VIEWER).post("/new/", {"name": "Mine", "timezone": "UTC"}).status_code == 403


def test_a_wrong_language_is_named(client_of):
    response = client_of().post("/new/", {"name": "Mine", "timezone": "UTC", "languages": "greek"})
    assert "“greek” is not a language code" in response.text


def test_the_list_shows_only_ones_own_events(client_of):
    Event.objects.create(slug="other", name="Another Festival")
    page = client_of(Role.VIEWER).get("/").text
    assert "Harbour Festival" in page
    assert "Another Festival" not in page


def test_methods_are_checked_and_analysed(event, client_of):
    organiser = client_of()
    for refused in ("linking.threshold=high", "sentiment=hub:someone/model"):
        assert organiser.post("/events/fest/settings/", METHODS | {"parameters": refused}).status_code == 200
    assert not event.jobs.exists()

    organiser.post("/events/fest/settings/", METHODS | {"linking": "cosine", "parameters": "linking.threshold=0.3"})
    event.refresh_from_db()
    assert (event.methods["linking"], event.methods["linking.threshold"]) == ("cosine", "0.3")
    assert event.jobs.filter(kind="analyse").exists()


def test_saving_the_settings_keeps_every_own_account(event, client_of):
    handles = ["harbour press office", *(f"harbour{n}.bsky.social" for n in range(20))]
    for handle in handles:
        event.account_marks.create(folded_handle=handle, kind="own")
    organiser = client_of()
    shown = organiser.get("/events/fest/settings/").context["details"]["own_accounts"].value()
    form = {"action": "details", "name": "Fest", "timezone": "UTC", "own_accounts": f"{shown} @New"}
    organiser.post("/events/fest/settings/", form)
    assert set(event.account_marks.values_list("folded_handle", flat=True)) == {*handles, "new"}
