"""Rendering a document as the HTML that Qt lays out for paper."""

from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from mjcalc.documents.figures import shown
from mjcalc.documents.model import Document

if TYPE_CHECKING:
    from jinja2 import Template


@cache
def _template() -> "Template":
    from jinja2 import Environment, StrictUndefined  # late: the desk starts without it

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["shown"] = shown
    environment.filters["kind"] = lambda block: type(block).__name__
    return environment.from_string(
        files("mjcalc.resources").joinpath("document.html").read_text("utf-8")
    )


def as_html(document: Document, font_size: int, stamp_size: int) -> str:
    """The document as HTML. The font's and the stamp box's sizes are in the printer's dots."""
    return _template().render(document=document, size=font_size, stamp=stamp_size)
