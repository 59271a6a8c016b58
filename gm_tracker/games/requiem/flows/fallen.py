"""Asking before someone who is down rolls or heals."""

from collections.abc import Iterable

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.overrule import overrule
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _

_DESPITE = Key("despite", bool)


def allow_despite_state(ask: Asker, members: Iterable[int]) -> None:
    """One in torpor, or otherwise down, does nothing unless the GM says so."""
    for each in ask.state.characters(members):
        if not ask.state.is_standing(each.id):
            why = _("{name} cannot act: {status}.").format(
                name=each.name, status=terms.status(sheet_of(each).status)
            )
            ways, forbids = (
                [Option(_("Overrule, and go on"), True)],
                Refusal(Fault.WOULD_BE_OUT, name=each.name),
            )
            overrule(ask, _DESPITE.of(each.id), why, ways, forbids=forbids)
