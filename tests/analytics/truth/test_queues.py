from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from analytics.models import Labelling, Queue, Sentiment
from analytics.truth.agreement import agreement
from analytics.truth.labels import Labels
from analytics.truth.queues import Worklist
from analytics.truth.recording import record
from monitoring.errors import InputError
from monitoring.models import Role

NEUTRAL = Labels("neutral")


def work_through(event, user, queue, labels=NEUTRAL, entity=None):
    """Label all that the queue offers, and return the posts."""
    work, posts = Worklist(event, user, queue, entity), []
    while post := work.next_post():
        assert post not in posts
        record(event, user, queue, post, labels(post) if callable(labels) else labels)
        posts.append(post)
    return posts


def test_the_random_sample_offers_each_text_once_by_its_original(event, anna, add_posts):
    _, original, *others = add_posts({"text": "Go", "is_repost": True}, "Go", *"abcdefgh")

    posts = work_through(event, anna, Queue.RANDOM)

    assert set(posts) == {original, *others}
    assert posts != sorted(posts, key=lambda post: post.time)
    assert Worklist(event, anna, Queue.RANDOM).progress() == (9, 9)


def test_a_post_is_held_for_its_annotator_until_the_claim_expires(event, anna, boris, add_posts):
    [post] = add_posts("Only one")
    hers, his = Worklist(event, anna, Queue.RANDOM), Worklist(event, boris, Queue.RANDOM)

    assert (hers.next_post(), his.next_post(), hers.next_post()) == (post, None, post)
    event.claims.update(expires=timezone.now())
    assert (his.next_post(), hers.next_post()) == (post, None)


@pytest.mark.django_db(transaction=True)
def test_annotators_working_at_once_never_collide(event, member, add_posts):
    posts = add_posts(*(f"Post {number}" for number in range(24)))

    def work(user):
        try:
            return work_through(event, user, Queue.RANDOM)
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        shares = list(pool.map(work, [member(Role.ANNOTATOR) for _ in range(4)]))

    assert sorted(post.pk for share in shares for post in share) == [post.pk for post in posts]


def test_a_skipped_post_goes_to_someone_else(event, anna, boris, add_posts):
    posts = add_posts("Ты здесь?")

    assert work_through(event, anna, Queue.RANDOM, Labels()) == posts
    assert not event.verdicts.exists()
    assert work_through(event, boris, Queue.RANDOM) == posts


def test_another_person_checks_each_label_once(event, anna, boris, member, add_posts):
    posts = add_posts("Fine")
    work_through(event, anna, Queue.RANDOM)

    assert work_through(event, anna, Queue.CHECK) == []
    with pytest.raises(InputError, match="Another person"):
        record(event, anna, Queue.CHECK, posts[0], NEUTRAL)
    assert work_through(event, boris, Queue.CHECK, Labels("positive")) == posts
    assert work_through(event, member(), Queue.CHECK) == []
    assert event.verdicts.get().sentiment == "positive"
    assert agreement(event).confirmed.value == 0


def test_a_small_team_can_do_without_the_second_round(event, anna, boris, add_posts):
    Labelling.objects.create(event=event, second_round=False)
    add_posts("Fine")
    work_through(event, anna, Queue.RANDOM)

    assert work_through(event, boris, Queue.CHECK) == []


def test_second_opinions_measure_agreement_and_decide_nothing(event, anna, boris, add_posts):
    Labelling.objects.create(event=event, double_percent=100)
    *_, disputed = add_posts("a", "b", "c", "d")
    hers = dict(zip("abcd", ["positive", "positive", "negative", "negative"], strict=True))
    his = hers | {"d": "positive"}
    work_through(event, anna, Queue.RANDOM, lambda post: Labels(hers[post.text.content]))
    work_through(event, boris, Queue.RANDOM, lambda post: Labels(his[post.text.content]))

    agreed = agreement(event)

    assert (agreed.kappa.value, agreed.kappa.n, agreed.same_sentiment.value) == (0.5, 4, 0.75)
    assert [(each.first.source_id, each.is_settled) for each in agreed.disagreements] == [(disputed.source_id, False)]
    assert event.verdicts.get(digest=disputed.text.digest).sentiment == "negative"
    record(event, anna, Queue.CARD, disputed, Labels("positive"))
    assert agreement(event).disagreements[0].is_settled


def test_only_the_chosen_share_is_labelled_twice(event, anna, boris, add_posts):
    Labelling.objects.create(event=event, double_percent=25)
    add_posts(*(f"Post {number}" for number in range(40)))
    work_through(event, anna, Queue.RANDOM)

    assert 4 <= len(work_through(event, boris, Queue.RANDOM)) <= 16


def test_the_least_sure_come_first_and_stay_in_the_random_sample(event, anna, boris, add_posts):
    posts = add_posts("Sure", "Guess", "Likely")
    for post, confidence in zip(posts, [0.9, 0.4, 0.7], strict=True):
        Sentiment.objects.create(text=post.text, label="neutral", confidence=confidence)

    assert [post.text.content for post in work_through(event, anna, Queue.UNSURE)] == ["Guess", "Likely", "Sure"]
    assert set(work_through(event, boris, Queue.RANDOM)) == set(posts)


def test_an_entitys_queue_holds_its_posts(event, anna, add_posts, add_film, analyse):
    film = add_film("The Salt Road")
    about, _ = add_posts("Saw The Salt Road", "Long queue")
    analyse()

    assert Worklist(event, anna, Queue.ENTITY, film).progress() == (0, 1)
    assert work_through(event, anna, Queue.ENTITY, entity=film) == [about]
    assert Worklist(event, anna, Queue.ENTITY, film).progress() == (1, 1)


def test_the_random_sample_asks_only_for_what_files_left_open(event, anna, add_posts, add_film, load):
    add_film("Home")
    _, half_done = add_posts("Rain", "Sun")
    load("id,label,entities\np0,neutral,\np1,neutral,?\n")

    assert work_through(event, anna, Queue.RANDOM) == [half_done]
