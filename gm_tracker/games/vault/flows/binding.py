"""Binding a defeated Unbidden: a Stalker's check against one of its attributes."""

from functools import partial

from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import turns
from gm_tracker.core.limits import AMOUNT
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.vault.flows.check import roll_each
from gm_tracker.games.vault.flows.check_line import Outline, attribute_options, thresholds_of
from gm_tracker.games.vault.flows.check_stages import outlined_checks
from gm_tracker.games.vault.rules.actions import Binding, apply_binding, may_be_bound
from gm_tracker.games.vault.rules.checks import Threshold
from gm_tracker.games.vault.rules.errors import VaultFault
from gm_tracker.games.vault.rules.sheets import Stalker, trait
from gm_tracker.games.vault.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.description import described
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text import phrases
from gm_tracker.text.events import overspent
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _

_BINDER, _ATTRIBUTE = Key("binder", int), Key("attribute", str)
_AGAINST = Key("against", Threshold)


def bind(ask: Asker, member: int) -> Action:
    (unbidden,) = ask.state.characters(ask.still_there([member]))
    if not may_be_bound(unbidden):
        raise Refusal(VaultFault.NOBODY_TO_BIND)
    ask.set_title(_("Binding {name}").format(name=unbidden.name))
    ask.involve(member)
    return described(ask, partial(_attempt, unbidden=unbidden))


def _attempt(ask: Asker, unbidden: Character) -> Action:
    binders = ask.still_up([_ask_binder(ask)])
    if ask.state.spent(binders[0], major := ask.state.game.actions[0]):
        name = ask.state.character(binders[0]).name
        ask.warn(overspent(words_for(ask.state.game), name, major))
    attribute = ask(
        ChoiceQuestion(
            key=_ATTRIBUTE,
            caption=_("Attribute"),
            offer=attribute_options(),
            default="willpower",
            rows=7,
        )
    )
    outline = Outline(attribute, "bind", _ask_threshold(ask, unbidden))
    (roll,) = roll_each(ask, outlined_checks(ask, binders, outline))
    return partial(apply_binding, binding=Binding(roll, unbidden.who))


def _ask_binder(ask: Asker) -> int:
    """The best at it comes first, and among equals the one whose turn it is."""
    state, acting = ask.state, turns.acting(ask.state)
    able = (each for each in state.characters(state.present) if state.can_act(each.id))
    skilled = [(trait(e.sheet, "bind") or 0, e) for e in able if isinstance(e.sheet, Stalker)]
    options = [
        Option(each.name, each.id, f"{terms.own_trait('bind')} {phrases.signed(bonus)}")
        for bonus, each in sorted(skilled, key=lambda pair: (-pair[0], pair[1].id not in acting))
    ]
    return ask(ChoiceQuestion(key=_BINDER, caption=_("Who rolls"), offer=options))


def _ask_threshold(ask: Asker, unbidden: Character) -> Threshold:
    known = [
        Option(terms.trait(name), threshold, str(threshold.value))
        for name, threshold in thresholds_of(ask.state, unbidden).items()
    ]

    def option(threshold: Threshold) -> Option[Threshold]:
        return Option(_("Difficulty {value}").format(value=threshold.value), threshold)

    def options(text: str) -> list[Option[Threshold]]:
        if is_number(text):
            return [option(Threshold(read_number(text, AMOUNT)))]
        return matching(text, known)

    hint = _("One of its attributes, or a number")
    return ask(
        ChoiceQuestion(
            key=_AGAINST, option_for=option, caption=_("Against"), offer=options, hint=hint, rows=7
        )
    )
