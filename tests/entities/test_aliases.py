import pytest
from django.urls import reverse

from entities import aliases
from entities.catalogue import import_catalogue
from entities.models import Entity
from monitoring.errors import InputError
from monitoring.models import Event, Job, Role


@pytest.fixture
def film(event, add_film, add_posts, analyse):
    event.methods = {"sentiment": "off", "topics": "off", "live": "off"}
    event.save()
    film = add_film("Velmora Unbound")
    add_posts(
        "Velmora Unbound is superb, thanks @velmora_crew",
        "the boat one was superb",
        "so good #BoatOne",
        "meet me at the Velmora bar",
        "well done @velmora_crew",
        "bravo <b>all</b> at @velmora_crew",
    )
    analyse()
    return film


@pytest.fixture
def url(film):
    return reverse("entity-aliases", args=[film.event.slug, film.pk])


def linked(entity):
    return set(entity.mentions.values_list("text__content", flat=True))


def stale(event):
    return set(event.texts.filter(stale__gt=0).values_list("content", flat=True))


def test_an_alias_redoes_only_the_texts_that_hold_it_and_can_be_undone(event, film, run_jobs):
    before, holding = linked(film), {"the boat one was superb", "so good #BoatOne"}

    aliases.add_alias(film, " boat  one ")
    assert stale(event) == holding
    run_jobs()
    assert (film.added_aliases, linked(film)) == (["boat one"], before | holding)

    aliases.forget_phrase(film, "boat one")
    run_jobs()
    assert linked(film) == before


def test_blocking_a_phrase_unlinks_its_texts(film, run_jobs):
    assert "meet me at the Velmora bar" in linked(film)

    aliases.block_phrase(film, "Velmora bar")
    run_jobs()

    assert linked(film) == {"Velmora Unbound is superb, thanks @velmora_crew"}


def test_an_alias_that_no_post_has_yet_applies_to_later_ones(film, add_posts, analyse):
    aliases.add_alias(film, "sea epic")
    add_posts("that sea epic!")
    analyse()

    assert "that sea epic!" in linked(film)


def test_a_keywords_alias_reaches_inflections_and_hashtags(film, add_film, add_posts, analyse, run_jobs):
    keyword = add_film("entry", kind="keyword")
    add_posts("one ticket left", "argh #nomoretickets")
    analyse()

    aliases.add_alias(keyword, "tickets")
    run_jobs()

    assert linked(keyword) == {"one ticket left", "argh #nomoretickets"}


def test_a_phrase_is_never_both_alias_and_blocked(film):
    aliases.add_alias(film, "#BoatOne")
    aliases.block_phrase(film, "boat one")

    film.refresh_from_db()
    assert (film.added_aliases, film.blocked) == ([], ["boat one"])


def test_a_revised_catalogue_keeps_the_edits(event, film, tmp_path, run_jobs):
    aliases.add_alias(film, "boat one")
    revised = tmp_path / "catalogue.csv"
    revised.write_text(f"id,title,director\n{film.key},Velmora Unbound,Ivo Zelenkai\n")

    import_catalogue(event, revised)
    run_jobs()

    film.refresh_from_db()
    assert film.directors
    assert "the boat one was superb" in linked(film)


def test_two_organisers_keep_each_others_edits(film):
    opened_earlier = Entity.objects.get(pk=film.pk)
    aliases.add_alias(film, "boat one")
    aliases.add_alias(opened_earlier, "sea epic")

    assert opened_earlier.added_aliases == ["boat one", "sea epic"]


@pytest.mark.parametrize("phrase", ["", "🎬", "x", '"*"', "a\0b", "long " * 30])
def test_a_useless_phrase_is_refused(film, phrase):
    with pytest.raises(InputError):
        aliases.add_alias(film, phrase)

    film.refresh_from_db()
    assert film.added_aliases == []


def test_only_the_events_organisers_get_the_card(url, film, client_of):
    other = Event.objects.create(slug="other", name="Other")
    outsider = client_of(Role.ORGANISER, other)
    edit = {"action": "add", "phrase": "boat one"}

    assert client_of(Role.ANNOTATOR).post(url, edit).status_code == 403
    assert outsider.post(url, edit).status_code == 404
    assert outsider.post(reverse("entity-aliases", args=["other", film.pk]), edit).status_code == 404


def test_the_card_explains_a_refusal_and_keeps_what_was_typed(url, client_of):
    page = client_of().post(url, {"action": "add", "phrase": "?!"}).text

    assert "at least two letters" in page
    assert 'value="?!"' in page


def test_suggestions_are_mined_by_a_job_and_leave_once_decided(url, film, client_of, run_jobs):
    client = client_of()
    assert client.post(url, {"action": "suggest"}).context["offers"] == []
    run_jobs()

    [offer] = client.get(url).context["offers"]
    assert (offer.phrase, offer.texts) == ("@velmora_crew", 2)

    assert client.post(url, {"action": "add", "phrase": offer.phrase}).context["offers"] == []
    run_jobs()
    assert "well done @velmora_crew" in linked(film)


def test_a_deleted_post_is_no_longer_an_example(url, event, client_of, run_jobs):
    client = client_of()
    client.post(url, {"action": "suggest"})
    run_jobs()

    event.texts.filter(content__startswith="well done").delete()

    assert "bravo &lt;b&gt;all&lt;/b&gt;" in client.get(url).text


def test_an_organiser_edits_aliases_in_the_browser(transactional_db, film, member, visit, run_jobs):
    page = visit(member(), film.get_absolute_url())
    card = page.locator("#aliases")
    card.locator("[hx-trigger='every 2s']").wait_for()
    card.get_by_label("Name, hashtag or phrase").fill("boat one")
    assert Job.objects.filter(kind="aliases").exists()
    run_jobs()

    card.get_by_role("button", name="Accept: @velmora_crew").wait_for()
    card.get_by_label("Name, hashtag or phrase").press("Enter")
    card.get_by_role("button", name="Remove: boat one").wait_for()
    card.get_by_role("button", name="Accept: @velmora_crew").click()
    card.get_by_role("button", name="Remove: @velmora_crew").wait_for()
    card.get_by_role("button", name="Block: Velmora", exact=True).click()
    card.get_by_role("button", name="Remove: Velmora", exact=True).wait_for()

    film.refresh_from_db()
    assert (film.added_aliases, film.blocked) == (["boat one", "@velmora_crew"], ["Velmora"])
