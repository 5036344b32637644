"""A document as a file. Typst is given it as JSON data, so no text in it is ever read as markup."""

import json
from dataclasses import asdict, replace
from functools import cache
from pathlib import Path
from typing import Any, Literal

from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

from analytics.charts import theme
from analytics.reports.document import Document
from analytics.reports.lettering import FONTS, printable

LAYOUTS = Path(__file__).with_name("layouts")
CONTENT_TYPES = {"pdf": "application/pdf", "png": "image/png", "svg": "image/svg+xml"}
CHART_WIDTH = 660
PRINT_PPI, PREVIEW_PPI = 200, 120
COLOURS = ("positive", "neutral", "negative", "accent", "text", "muted", "line")


def download(document: Document, kind: str) -> HttpResponse:
    """`kind` is a key of `CONTENT_TYPES`: the report as "pdf", or else the infographic."""
    [content] = _typeset(document, "report" if kind == "pdf" else "infographic", kind, PRINT_PPI)
    name = f"{slugify(document.title, allow_unicode=True) or 'report'}.{kind}"
    disposition = content_disposition_header(as_attachment=True, filename=name)
    return HttpResponse(content, content_type=CONTENT_TYPES[kind], headers={"Content-Disposition": disposition})


def page_pictures(document: Document, layout: Literal["report", "infographic"]) -> list[bytes]:
    """A PNG of each page."""
    return _typeset(document, layout, "png", PREVIEW_PPI)


def _typeset(document: Document, layout: str, kind: Any, ppi: int) -> list[bytes]:
    import typst

    specs = {name: spec for name, spec in document.charts.items() if layout == "report" or name == "timeline"}
    data = _printable(asdict(replace(document, charts={})))
    data["charts"] = {name: _drawing(spec, outlined=kind == "svg") for name, spec in specs.items()}
    data["colours"] = {name: getattr(theme, name.upper()) for name in COLOURS}
    pages = typst.compile(
        str(LAYOUTS / f"{layout}.typ"),
        font_paths=_fonts(),
        format=kind,
        ppi=ppi,
        sys_inputs={"document": json.dumps(data)},
    )
    return pages if isinstance(pages, list) else [pages]


def _drawing(spec: theme.Spec, *, outlined: bool) -> str | list[int]:
    """An SVG's text or a PDF's bytes. An SVG inside an SVG would keep its labels as text, in the viewer's fonts."""
    import vl_convert

    _fonts()
    svg = vl_convert.vegalite_to_svg(theme.themed({**_printable(spec), "width": CHART_WIDTH}), allowed_base_urls=[])
    return list(vl_convert.svg_to_pdf(svg)) if outlined else svg


@cache
def _fonts() -> Any:
    """Only our own, so that a report looks the same from any machine."""
    import typst
    import vl_convert

    vl_convert.register_font_directory(str(FONTS))  # it measures the charts' labels
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[str(FONTS)])


def _printable(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _printable(part) for name, part in value.items()}
    if isinstance(value, list):
        return [_printable(part) for part in value]
    return printable(value) if isinstance(value, str) else value
