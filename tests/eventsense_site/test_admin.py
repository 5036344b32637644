import pytest
from django.apps import apps
from django.contrib import admin
from django.contrib.contenttypes.models import ContentType
from django.core.management import call_command
from django.urls import reverse

from monitoring.models import Event, Role

OURS = ("monitoring", "entities", "analytics", "eventsense_site")
MODELS = [model for model in apps.get_models() if model._meta.app_label in OURS]


def address(model, page, *arguments):
    return reverse(f"admin:{model._meta.app_label}_{model._meta.model_name}_{page}", args=arguments)


def test_every_model_opens_in_the_admin(admin_client, add_posts, add_film, analyse):
    add_film("Winter Harbour")
    add_posts("Loved Winter Harbour", "Loved Winter Harbour so much")
    analyse()
    admin.autodiscover()
    assert [model for model in MODELS if not admin.site.is_registered(model)] == []
    for model in MODELS:
        assert admin_client.get(address(model, "changelist"), follow=True).status_code == 200, model
        if row := model.objects.first():
            assert admin_client.get(address(model, "change", row.pk)).status_code == 200, model


def test_the_admin_is_closed_to_viewers_and_its_tables_to_annotators(client_of):
    assert client_of(Role.VIEWER).get("/admin/", follow=True).status_code == 403
    annotator = client_of(Role.ANNOTATOR)
    assert annotator.get("/admin/").status_code == 200
    assert annotator.get("/admin/monitoring/post/").status_code == 403


def test_an_annotator_cannot_learn_of_other_events(client_of):
    secret = Event.objects.create(slug="secret")
    shortcut = f"/admin/r/{ContentType.objects.get_for_model(Event).pk}/{secret.pk}/"
    assert client_of(Role.ANNOTATOR).get(shortcut).status_code == 404


@pytest.mark.django_db
def test_no_migration_is_missing():
    call_command("makemigrations", check=True, dry_run=True)
