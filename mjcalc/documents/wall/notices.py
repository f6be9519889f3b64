"""The wall sheet's page of notices and manners."""

from collections.abc import Sequence

from mjcalc.documents.model import Grid
from mjcalc.i18n import N_, _

MINORS = N_("Nobody under 18 may enter.")
COMMON_NOTICES = (
    N_("We may ask to see proof of your age."),
    N_("We do not admit members of gangs, or anyone who is drunk."),
    N_("Drawing before your turn and slamming tiles are forbidden."),
    N_("Talk about the hand in play, advice and criticism are forbidden."),
    N_("Lending or borrowing money between customers is forbidden."),
    N_("Make each call so that the whole table hears it."),
    N_("Sort a winning hand, and show it with both hands."),
    N_("Tell the staff at the start of your last game."),
    N_("In a dispute, call the staff and follow their ruling."),
)
"""A starting text that the editor offers. No sheet prints it until a manager has taken it."""


def notices_page(notices: Sequence[str]) -> Grid:
    """The shop's own notices on a new page, after the ban on minors, which every parlor has."""
    lines = dict.fromkeys(filter(None, (_(MINORS), *notices)))
    return Grid(
        [(line,) for line in lines],
        title=_("Notices and manners"),
        starts_page=True,
        whole_rows=True,
    )
