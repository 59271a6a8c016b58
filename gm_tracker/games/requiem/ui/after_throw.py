"""What can still be done with the dice on the table, before the GM accepts the roll."""

from functools import partial
from typing import TYPE_CHECKING

from gm_tracker.core.dice import Source
from gm_tracker.core.numbers import read_number
from gm_tracker.games.requiem.rules import rolls, sheets
from gm_tracker.games.requiem.rules.pools import INTENSITY_DICE, Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll
from gm_tracker.games.requiem.rules.sheets import DOTS, sheet_of
from gm_tracker.games.requiem.ui.modifiers import Switch
from gm_tracker.text.language import _, ngettext
from gm_tracker.ui.dock.pick import Option, PickStage

if TYPE_CHECKING:
    from gm_tracker.games.requiem.ui.pool_stage import PoolStage


def after_throw(stage: "PoolStage") -> list[Switch]:
    roll, plan = stage.roll, stage.plan
    if plan.purpose is Purpose.CONTROL or roll.source is Source.AUTOMATIC:
        return []

    def spend_willpower() -> None:
        stage.advance(rolls.add_willpower(roll), has_landed=False)

    def toggle_dramatic() -> None:
        stage.is_dramatic = not stage.is_dramatic

    switches = []
    if not (plan.willpower or roll.willpower_after):
        switches.append(Switch("W", _("Willpower: 3 more dice"), False, spend_willpower))
    if plan.who is None:
        return switches
    if roll.bestial_critical and sheets.has_vitae(sheet_of(stage.state.character(plan.who.id))):
        switches.append(
            Switch(
                "I", _("The Beast spends Vitae"), bool(roll.vitae_after), partial(_ask_vitae, stage)
            )
        )
    if not roll.successes:
        switches.append(
            Switch("X", _("Dramatic failure, for a Beat"), stage.is_dramatic, toggle_dramatic)
        )
    return switches


def _ask_vitae(stage: "PoolStage") -> None:
    def discipline(dice: int) -> Option[int]:
        adds = ngettext("adds {count} die", "adds {count} dice", dice).format(count=dice)
        return Option(_("A physical Discipline"), dice, adds if dice else _("adds no dice"))

    def options(text: str) -> list[Option[int]]:
        if text.strip():
            return [discipline(read_number(text, DOTS))]
        intensity = discipline(INTENSITY_DICE)._replace(label=_("Physical Intensity"))
        return [intensity, *map(discipline, range(4))]

    def chosen(dice: int) -> None:
        stage.advance(rolls.add_vitae(stage.roll, dice), has_landed=not dice)
        stage.panel.back()

    stage.panel.ask(
        PickStage(stage.panel, _("1 Vitae for"), options, chosen, hint=_("The dice that it adds"))
    )


def ask_what_showed(stage: "PoolStage", called: PoolRoll) -> None:
    """A count of successes does not tell whether the roll was Bestial, or a critical failure."""
    special = rolls.call(called, called.successes, shows_it=True)
    if special == called:
        stage.advance(called)
        return
    if special.bestial_critical:
        question, yes = _("Was it Bestial?"), _("Yes: the only 0s were on Beast dice")
    elif special.bestial_failure:
        question, yes = _("Was it Bestial?"), _("Yes: a Beast die showed 1")
    else:
        question, yes = _("Was it a critical failure?"), _("Yes: the die showed 1")

    def chosen(roll: PoolRoll) -> None:
        stage.advance(roll)
        stage.panel.back()

    options, was = [Option(_("No"), called), Option(yes, special)], stage.earlier
    if was and (was.bestial_critical or was.bestial_failure or was.critical_failure):
        options.reverse()
    stage.panel.ask(PickStage(stage.panel, question, options, chosen))
