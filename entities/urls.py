from django.urls import URLPattern, URLResolver, path

from entities.views.aliases import entity_aliases
from entities.views.uploads.detail import take_back, upload
from entities.views.uploads.overview import uploads

urlpatterns: list[URLPattern | URLResolver] = [
    path("entities/<int:pk>/aliases/", entity_aliases, name="entity-aliases"),
    path("uploads/", uploads, name="uploads"),
    path("uploads/<int:pk>/", upload, name="upload"),
    path("uploads/<int:pk>/take-back/", take_back, name="upload-take-back"),
]
