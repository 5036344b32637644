from base64 import b64encode

from django import forms
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.utils.translation import gettext_lazy as _

from analytics.reports import files
from analytics.reports.document import LONGEST_PARAGRAPH, compose, subject_of
from analytics.reports.quotes import sides
from analytics.summary.entities import ORDERS, entity_rows
from analytics.summary.scope import Scope
from analytics.views.browsing import filtered_view


class ParagraphField(forms.CharField):
    def to_python(self, value: str | None) -> str | None:
        """A browser counts a line's end as one character, and then sends two."""
        return super().to_python(value and value.replace("\r\n", "\n"))


class ReportForm(forms.Form):
    paragraph = ParagraphField(
        label=_("Your own paragraph"),
        help_text=_("It opens the PDF. It is not saved."),
        required=False,
        max_length=LONGEST_PARAGRAPH,
        widget=forms.Textarea({"rows": 4}),
    )


@filtered_view()
def report(request: HttpRequest, scope: Scope) -> HttpResponseBase:
    """The form. Posting it gives the file that its button names, or else pictures of the pages."""
    entity = subject_of(scope)
    form = ReportForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return _result(request, scope, form.cleaned_data["paragraph"])
    if request.headers.get("HX-Target") == "div#report-pages":
        return TemplateResponse(request, "analytics/_report_pages.html", {"errors": form["paragraph"].errors})
    context = {
        "form": form,
        "entity": entity,
        "subjects": sorted(entity_rows(scope.unfiltered()), key=ORDERS["title"]),
        "sides": sides(scope, entity.pk if entity else None),
    }
    return TemplateResponse(request, "analytics/report.html", context)


def _result(request: HttpRequest, scope: Scope, paragraph: str) -> HttpResponseBase:
    document = compose(scope)
    document.paragraph = paragraph
    # The form names the quotes to keep, so one that arrived since it was shown is never printed unseen.
    document.keep_quotes(request.POST.getlist("quote"))
    if (kind := request.POST.get("as", "")) in files.CONTENT_TYPES:
        return files.download(document, kind)
    pictures = files.page_pictures(document, "infographic" if request.POST.get("show") == "infographic" else "report")
    pages = [b64encode(picture).decode() for picture in pictures]
    return TemplateResponse(request, "analytics/_report_pages.html", {"pages": pages})
