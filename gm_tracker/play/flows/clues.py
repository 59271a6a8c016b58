"""What a clue's own check finds."""

from functools import partial

from gm_tracker.core.fight import clues
from gm_tracker.core.state import Action, in_order, rehearse
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.adjustments import Switch
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _

_FINDS = Key("finds", bool)


def finding(ask: Asker, clue: str, rolled: Action) -> Action:
    """One success is enough. Players see what is found, so a secret check leaves it to the GM."""
    finds = ask.lasting_setting(_FINDS, not ask.progress.is_secret)
    attempts = map(words_for(ask.state.game).attempt, rehearse(ask.state, rolled).logged)
    if clue in clues.found(ask.state) or not any(each and each.succeeded for each in attempts):
        return rolled
    ask.offer(
        Switch(
            key=_FINDS,
            hotkey="Ctrl+U",
            label=_("Keep the clue from them after all") if finds else _("Let them find the clue"),
            value=not finds,
            line=next(reversed(ask.progress.lines)),
            outlasts_step=True,
        )
    )
    return in_order([rolled, partial(clues.tick, clue=clue, is_found=True)]) if finds else rolled
