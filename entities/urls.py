from django.urls import URLPattern, URLResolver, path

from entities.views.aliases import entity_aliases

urlpatterns: list[URLPattern | URLResolver] = [
    path("entities/<int:pk>/aliases/", entity_aliases, name="entity-aliases"),
]
