import pytest

from analytics.facts import tallies
from analytics.facts.selection import select
from analytics.models import Queue
from analytics.truth.labels import Labels
from analytics.truth.recording import record, take_back
from analytics.truth.sheets import current_labels
from monitoring.deleting import remove_posts
from monitoring.errors import InputError
from monitoring.importing import ReadOptions, import_files

TEXT = "I love The Salt Road, wonderful"
SARCASM = Labels("negative", ("the-salt-road",), {"the-salt-road": "negative"})


def test_a_label_wins_in_the_summaries_for_the_post_and_its_reposts(
    event, anna, add_posts, add_film, analyse, run_jobs
):
    add_film("The Salt Road")
    post, _ = add_posts(TEXT, {"text": TEXT, "is_repost": True})
    analyse()
    assert tallies.counts(select(event)).positive == 2

    record(event, anna, Queue.CARD, post, SARCASM)
    run_jobs()
    assert tallies.counts(select(event)).negative == tallies.by_entity(select(event))[0].counts.negative == 2

    take_back(event, anna, Queue.CARD)
    run_jobs()
    assert tallies.counts(select(event)).positive == 2


def test_a_label_outlives_its_post_and_its_entity(event, anna, add_posts, add_film, analyse):
    film = add_film("The Salt Road")
    [post] = add_posts(TEXT)
    record(event, anna, Queue.RANDOM, post, SARCASM)

    remove_posts(event, event.posts.all())
    film.delete()
    analyse()
    add_film("The Salt Road")
    [again] = add_posts(TEXT)
    analyse()

    assert current_labels(event, again) == SARCASM


def test_a_label_follows_a_post_that_is_imported_again_with_a_subject(event, anna, add_film, tmp_path):
    add_film("The Salt Road")
    path = tmp_path / "cards.csv"
    path.write_text("date,comment\n2026-11-05,Loved it!\n")
    import_files(event, [path])
    record(event, anna, Queue.RANDOM, event.posts.get(), SARCASM)

    import_files(event, [path], ReadOptions(about="the-salt-road"))

    post = event.posts.get()
    assert current_labels(event, post) == SARCASM
    assert (event.annotations.get().source_id, event.verdicts.get().digest) == (post.source_id, post.text.digest)


def test_removing_an_entity_drops_the_opinion_of_it(event, anna, boris, add_posts):
    [post] = add_posts(TEXT)
    record(event, anna, Queue.RANDOM, post, SARCASM)
    record(event, boris, Queue.CHECK, post, Labels("negative", ()))

    assert list(event.verdicts.values_list("entities", "toward")) == [([], {})]


def test_undo_stops_at_a_label_that_someone_has_checked(event, anna, boris, add_posts):
    [post] = add_posts(TEXT)
    record(event, anna, Queue.RANDOM, post, Labels("positive"))
    record(event, boris, Queue.CHECK, post, Labels("negative"))

    with pytest.raises(InputError, match="already gone over"):
        take_back(event, anna, Queue.RANDOM)
    take_back(event, boris, Queue.CHECK)
    assert event.verdicts.get().sentiment == "positive"
    with pytest.raises(InputError, match="nothing to undo"):
        take_back(event, boris, Queue.CHECK)
