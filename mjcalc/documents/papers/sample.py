"""The test print: both edges, an amount at the right, and kanji that printers' own fonts lack."""

from mjcalc.documents.figures import Money
from mjcalc.documents.model import Block, Document, Edges, Grid, Text
from mjcalc.i18n import _


def print_sample(shop: str, when: str) -> Document:
    blocks: list[Block] = [
        Text(when, centred=True),
        Edges(_("← Left edge"), _("Right edge →")),
        Grid([("髙﨑𠮷 ABC", Money(1234567))]),
        Text(_("If the frame is whole on both sides, the paper and the model are set correctly.")),
    ]
    return Document(_("Test print"), shop, blocks, "test")
