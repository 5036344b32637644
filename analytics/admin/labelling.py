"""The annotators' part of the admin. Their role on an event lets them in, not Django's staff flag or permissions."""

from django.contrib import admin
from django.db.models import Model, Q, QuerySet
from django.http import HttpRequest
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from analytics.models import Annotation, Claim, Evaluation, Improvement, Labelling, TopicReview, TrueMoment
from monitoring.access import View
from monitoring.admin.base import ReadOnlyAdmin
from monitoring.models import Event, Role


class AnnotatorsAdmin(ReadOnlyAdmin):
    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return Event.objects.visible_to(request.user, Role.ANNOTATOR).exists()


@admin.register(Labelling)
class LabellingAdmin(AnnotatorsAdmin):
    def get_urls(self) -> list[URLPattern]:
        # Imported here, as every command loads this module but none needs the views.
        from analytics.views.labelling import overview, posts, reviews

        routes: list[tuple[str, View, str]] = [
            ("", overview.choose_event, "analytics_labelling_changelist"),
            ("<slug:slug>/", overview.overview, "labelling"),
            ("<slug:slug>/settings/", overview.save_settings, "labelling-settings"),
            ("<slug:slug>/upload/", overview.upload_labels, "labels-upload"),
            ("<slug:slug>/labels.<slug:suffix>", overview.download_labels, "labels-download"),
            ("<slug:slug>/moments.json", reviews.download_moments, "moments-download"),
            ("<slug:slug>/posts/<slug:queue>/", posts.label_posts, "label-posts"),
            ("<slug:slug>/review/<slug:subject>/", reviews.review, "review"),
            ("<slug:slug>/moments/", reviews.true_moments, "true-moments"),
        ]
        return [path(route, self.admin_site.admin_view(view), name=name) for route, view, name in routes]


@admin.register(Annotation)
class AnnotationAdmin(AnnotatorsAdmin):
    list_display = ["created", "event", "source_id", "annotator", "round", "sentiment", "entities", "note"]
    list_filter = [("event", admin.RelatedOnlyFieldListFilter), "round", "queue", "sentiment"]
    search_fields = ["source_id", "note"]
    search_help_text = _("A post's id, or words of a note.")
    exclude = ["digest"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Annotation]:
        """Annotators see only their own labels, which keeps second opinions blind."""
        own = Q(event__in=Event.objects.visible_to(request.user, Role.ANNOTATOR), annotator=request.user)
        organised = Q(event__in=Event.objects.visible_to(request.user, Role.ORGANISER))
        return Annotation.objects.filter(own | organised).prefetch_related("annotator")


admin.site.register([Claim, Evaluation, Improvement, TopicReview, TrueMoment], ReadOnlyAdmin)
