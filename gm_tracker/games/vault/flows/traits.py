"""Asking for a trait that a Stalker's sheet lacks, the first time that it is needed."""

from collections.abc import Iterable, Sequence
from functools import partial

from gm_tracker.core.records import Character
from gm_tracker.games.vault.rules import actions, combat
from gm_tracker.games.vault.rules.sheets import trait_bounds
from gm_tracker.games.vault.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.language import _

_TRAIT = Key("trait", int)


def require(ask: Asker, members: Iterable[int], traits: Sequence[str]) -> None:
    everyone = ask.state.characters(dict.fromkeys(members))
    lacking = [(each, name) for each in everyone for name in combat.missing(each, traits)]
    if lacking:
        learnt = ask.each(partial(_ask_trait, ask, *each) for each in lacking)
        ask.learn(everyone[0].id, partial(actions.learn, traits=learnt))


def _ask_trait(ask: Asker, character: Character, name: str) -> tuple[int, str, int]:
    question = NumberQuestion(
        key=_TRAIT.of(character.id, name),
        caption=_("{trait} of {name}").format(trait=terms.own_trait(name), name=character.name),
        bounds=trait_bounds(name),
        note=_("The sheet lacks this. Type the rating, not the dice: it is asked once, then kept."),
    )
    return character.id, name, ask(question)
