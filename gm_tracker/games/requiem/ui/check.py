"""`D`: any pool, alone, simultaneous or opposed. Free dice start here too."""

from collections.abc import Callable
from functools import partial

from gm_tracker.core import turns
from gm_tracker.core.limits import MOST_DICE, Bounds
from gm_tracker.core.numbers import is_number, read_number
from gm_tracker.core.records import Who
from gm_tracker.games.requiem.rules import health, pools
from gm_tracker.games.requiem.rules.actions import Rolled, apply_rolls
from gm_tracker.games.requiem.rules.pools import Plan
from gm_tracker.games.requiem.rules.rolls import margin
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.text import tell
from gm_tracker.games.requiem.ui.modifiers import Switch, simultaneous
from gm_tracker.games.requiem.ui.pool_stage import PoolStage
from gm_tracker.games.requiem.ui.rolling import Rolling, Rolls
from gm_tracker.games.requiem.ui.traits import TraitStage
from gm_tracker.text.language import _
from gm_tracker.ui.dock.confirm import finish_or_confirm
from gm_tracker.ui.dock.free_dice import free_dice_options
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, Option, PickStage, matching

_BARE = Bounds(-MOST_DICE, MOST_DICE)


def check(panel: Panel, member: int | None = None) -> None:
    dialog = CheckDialog(panel)
    if member is not None:
        _ask_traits(panel, panel.state.character(member).who, dialog.start)
        return
    panel.set_title(_("A roll, or free dice"))

    def options(text: str) -> list[Option[Go]]:
        state = panel.state
        fainting: list[Option[Go]] = [
            Option(
                each.name,
                partial(dialog.start, pools.consciousness_plan(each.who, sheet_of(each))),
                _("Stamina, to stay conscious"),
            )
            for each in state.characters(turns.acting(state))
            if each.sheet and health.must_roll_to_stay_conscious(sheet_of(each))
        ]
        return (
            free_dice_options(panel, text)
            + matching(text, fainting)
            + _rollers(panel, dialog.start, text)
        )

    hint = _("A character, a bare pool such as 6, or dice such as 3d6+2")
    panel.ask(PickStage.of_steps(panel, _("Who or what"), options, hint=hint))


def _ask_traits(panel: Panel, who: Who | None, then: Callable[[Plan], None]) -> None:
    caption = _("Pool of {name}").format(name=who.name) if who else ""
    panel.ask(TraitStage(panel, who, lambda terms: then(Plan(who=who, terms=terms)), caption))


def _rollers(
    panel: Panel, then: Callable[[Plan], None], text: str, but: Who | None = None
) -> list[Option[Go]]:
    likely = panel.likely
    everyone: list[Option[Go]] = [
        Option(each.name, partial(_ask_traits, panel, each.who, then))
        for each in likely
        if each.sheet and each.who != but
    ]
    everyone.append(Option(_("A bare pool"), partial(_ask_traits, panel, None, then)))
    found = matching(text, everyone)
    if is_number(text, signed=True):
        plan = Plan(terms=(read_number(text, _BARE),))
        found.insert(0, Option(words.what(plan), partial(then, plan)))
    return found


class CheckDialog:
    def __init__(self, panel: Panel, earlier: Rolled | None = None) -> None:
        self._panel, self._earlier = panel, earlier
        self._is_opposed = bool(earlier and earlier.opposing)
        self._rolling = Rolling(
            panel, [*earlier.rolls, *filter(None, [earlier.opposing])] if earlier else ()
        )

    def start(self, plan: Plan) -> None:
        if not self._panel.prelude:
            title = _("{name} rolls {what}").format(
                name=plan.who.name if plan.who else _("The GM"), what=words.what(plan)
            )
            self._panel.set_title(title)
        self._rolling.roll_with_others(plan, self._oppose, self._extras)

    def _extras(self, stage: PoolStage) -> list[Switch]:
        def flip() -> None:
            self._is_opposed = not self._is_opposed

        opposed = Switch("V", _("Opposed"), self._is_opposed, flip)
        return (
            [simultaneous(self._panel, stage.plan, stage.replan), opposed]
            if stage.plan.who
            else [opposed]
        )

    def _oppose(self, done: Rolls) -> None:
        if not self._is_opposed:
            self._finish(Rolled(rolls=done))
            return

        def roll(plan: Plan) -> None:
            self._rolling.roll(
                plan, done, lambda every: self._finish(Rolled(rolls=done, opposing=every[-1]))
            )

        if self._earlier and self._earlier.opposing:
            roll(self._earlier.opposing.roll.pool.plan)
        else:
            options = partial(_rollers, self._panel, roll, but=done[0].roll.roller)
            hint = _("A character, or a bare pool such as 6")
            self._panel.ask(PickStage.of_steps(self._panel, _("Opposed by"), options, hint=hint))

    def _finish(self, rolled: Rolled) -> None:
        first = rolled.rolls[0].roll
        lead = margin(first, rolled.opposing.roll) if rolled.opposing else first.successes
        verdict = tell(rolled).headline if rolled.opposing else ""
        finish_or_confirm(
            self._panel, partial(apply_rolls, rolled=rolled), verdict, succeeded=lead > 0
        )
