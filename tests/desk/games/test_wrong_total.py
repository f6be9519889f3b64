"""A slip that does not add up, from its draft to its correction and its printout."""

import pytest

from books import refuses, words
from mjcalc.desk.games.drafts.result_draft import ResultDraft
from mjcalc.refusal import Refusal
from support import act, start


@pytest.fixture
def game(desk):
    return start(desk)


def typed(desk, game, *scores):
    draft = ResultDraft(desk.games.by_uid(game).game)
    draft.scores = list(scores)
    return draft


def test_a_correction_starts_from_the_paper_and_is_asked_about_afresh(desk, game):
    first = typed(desk, game, "30", "56", "20")
    first.take_mending()
    result = first.event()
    assert (result.scores, result.surplus, result.surplus_from) == ((30000, 55000, 20000), 1000, 1)
    again = typed(desk, game, "", "", "")
    again.take(result)
    assert (again.scores, again.event()) == (["30", "56", "20"], result)
    again.scores[2] = "19"
    assert (again.event().scores, again.event().surplus) == ((30000, 56000, 19000), 0)
    again.scores[2] = "21"
    with pytest.raises(Refusal, match="2,000 too many"):
        again.event()


def test_the_slip_names_who_lost_the_surplus_and_a_pot_that_was_left(desk, game):
    final = {"scores": [42000, 43000, 19000], "pot": 1000, "surplus": 2000, "surplus_from": 0}
    act(desk, "settle", game=game, final=final)
    slip = words(desk.papers.slip_by_id(game))
    assert "2,000 came off A, which changes who is first" in slip and "pot of 1,000" in slip


@pytest.mark.parametrize(
    "final",
    [
        {"scores": [55000, 30000, 20000], "surplus": 1000},
        {"scores": [55000, 30000, 20000], "surplus_from": 0},
        {"order": [0, 1, 2], "surplus": 1000, "surplus_from": 0},
    ],
)
def test_a_surplus_without_its_seat_or_scores_is_refused(desk, game, final):
    refuses(desk, "A surplus needs scores", "settle", game=game, final=final)
