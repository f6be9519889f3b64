"""The paper with the code that replaces a forgotten PIN."""

from datetime import datetime

from mjcalc.documents.figures import shown
from mjcalc.documents.model import Document, Text
from mjcalc.i18n import _


def keeping_advice() -> str:
    return _(
        "With this code, a forgotten PIN can be replaced at once. It is shown only now. "
        "Keep it away from the desk, where staff cannot see it."
    )


def recovery_sheet(shop: str, code: str, now: datetime) -> Document:
    blocks = [Text(code, centred=True, strong=True), Text(keeping_advice()), Text(shown(now))]
    return Document(_("Recovery code"), shop, blocks, "recovery-code", is_secret=True)
