import pytest
from django.urls import reverse

from analytics.alerts.raising import raise_alert
from analytics.models import AlertKind, AlertRules
from monitoring.encryption import decrypt
from monitoring.models import Event, Role
from tests.settings import IN_MEMORY_MAIL

FORM = {"watchwords": "refund, wheel chair", "influential_followers": 100, "kinds": ["watchword", "moment"]}


def url(name, *arguments):
    return reverse(name, args=["fest", *arguments])


def test_rules_are_saved_and_the_webhook_is_kept_secret(event, client_of, website, settings):
    settings.MAILERS = IN_MEMORY_MAIL
    organiser, hook = client_of(), f"{website.url}/secret-hook"
    organiser.post(url("alert-rules"), {**FORM, "emails": "a@example.org; b@example.org", "webhook": hook})
    page = organiser.post(url("alert-rules"), {**FORM, "emails": "a@example.org"}, follow=True).text
    rules = AlertRules.of(event)
    assert (rules.emails, rules.watchwords) == (["a@example.org"], ["refund", "wheel chair"])
    assert rules.muted == ["turn", "critic", "silence", "spending"]
    assert decrypt(rules.encrypted_webhook) == hook
    assert "secret-hook" not in page + str(AlertRules.objects.values().get())

    organiser.post(url("alert-test"))
    assert [delivery.channel for delivery in event.alerts.get().deliveries.all()] == ["email", "webhook"]
    organiser.post(url("alert-rules"), {**FORM, "forget_webhook": "on"})
    assert AlertRules.of(event).channels == []


def test_bad_rules_are_explained(event, client_of, website, settings):
    settings.MAILERS, settings.ALLOW_PRIVATE_ADDRESSES = IN_MEMORY_MAIL, False
    form = {**FORM, "emails": "nobody", "webhook": website.url, "watchwords": "@someone"}
    page = client_of().post(url("alert-rules"), form).text
    assert all(words in page for words in ("valid email", "private network", "cannot be an account"))
    assert AlertRules.of(event).watchwords == []


def test_viewers_read_annotators_tick_and_outsiders_find_nothing(event, client_of):
    raise_alert(AlertRules.of(event), AlertKind.WATCHWORD, "1", "<b>refund</b>")
    pk, viewer, annotator = event.alerts.get().pk, client_of(Role.VIEWER), client_of(Role.ANNOTATOR)
    page = viewer.get(url("alerts")).text
    assert ("&lt;b&gt;refund" in page, "Watchwords" in page) == (True, False)
    assert viewer.post(url("alert-handle", pk), {"handled": "yes"}).status_code == 403
    assert {annotator.post(url(name), FORM).status_code for name in ("alert-rules", "alert-test")} == {403}
    assert (
        f"Handled by {annotator.user}" in annotator.post(url("alert-handle", pk), {"handled": "yes"}, follow=True).text
    )
    assert "Mark as handled" in annotator.post(url("alert-handle", pk), follow=True).text

    outsider = client_of(of=Event.objects.create(slug="other", name="Other"))
    assert {outsider.get(reverse("alert", args=[slug, pk])).status_code for slug in ("fest", "other")} == {404}


@pytest.mark.parametrize("size", [1, 15])
def test_the_list_does_not_query_per_alert(event, client_of, size, django_assert_max_num_queries):
    rules, viewer = AlertRules.objects.create(event=event, emails=["a@example.org"]), client_of(Role.VIEWER)
    for number in range(size):
        raise_alert(rules, AlertKind.WATCHWORD, str(number), "refund")
    with django_assert_max_num_queries(9):
        assert viewer.get(url("alerts"), headers={"HX-Request": "true"}).text.count("<article") == size
