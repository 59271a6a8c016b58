"""Taking rolls from their plans to their accepted consequences."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from gm_tracker.core.state import Draft, State, rehearse
from gm_tracker.games.requiem.rules import consequences, pools
from gm_tracker.games.requiem.rules.consequences import Accepted, accept
from gm_tracker.games.requiem.rules.pools import Plan
from gm_tracker.games.requiem.rules.rolls import PoolRoll
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.games.requiem.ui.modifiers import Switch
from gm_tracker.games.requiem.ui.pool_stage import PoolStage
from gm_tracker.games.requiem.ui.traits import with_beast_count
from gm_tracker.text.language import _
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage
from gm_tracker.ui.widgets.form import Form

Rolls = tuple[Accepted, ...]


class Rolling:
    """`earlier` are the rolls of an exchange that is being corrected, to start each stage from."""

    def __init__(self, panel: Panel, earlier: Sequence[Accepted] = ()) -> None:
        self._panel, self._earlier = panel, earlier

    def _after(self, done: Rolls) -> State:
        def apply(draft: Draft) -> None:
            for accepted in done:
                accept(draft, accepted)

        return rehearse(self._panel.state, apply)

    def _before(self, plan: Plan) -> Accepted | None:
        def key(each: Plan) -> object:
            return each.who, each.purpose, each.terms

        return next((each for each in self._earlier if key(each.roll.pool.plan) == key(plan)), None)

    def roll_each(self, plans: Sequence[Plan], done: Rolls, then: Callable[[Rolls], None]) -> None:
        if plans:
            self.roll(plans[0], done, lambda more: self.roll_each(plans[1:], more, then))
        else:
            then(done)

    def roll_with_others(
        self, plan: Plan, then: Callable[[Rolls], None], extras: Callable[[PoolStage], list[Switch]]
    ) -> None:
        """An action, then those that the GM sets beside it (R7)."""

        def others(done: Rolls) -> None:
            self.roll_each(pools.other_actions(done[0].roll.pool.plan), done, then)

        self.roll(plan, (), others, extras)

    def roll(
        self,
        plan: Plan,
        done: Rolls,
        then: Callable[[Rolls], None],
        extras: Callable[[PoolStage], list[Switch]] = lambda stage: [],
    ) -> None:
        """`then` is given `done` with this roll after them."""
        before = self._before(plan)
        if before:
            kept = {
                "defense": plan.defense,
                "alongside": plan.alongside or before.roll.pool.plan.alongside,
            }
            plan = replace(before.roll.pool.plan, **kept)

        def ask() -> None:
            def rolled(roll: PoolRoll) -> None:
                offer = replace(consequences.offered(roll), dramatic=stage.is_dramatic)
                self._offer(offer, before, done, lambda accepted: then((*done, accepted)))

            stage = PoolStage(
                self._panel,
                self._after(done),
                plan,
                rolled,
                extras,
                before,
            )
            self._panel.ask(stage)

        with_beast_count(self._panel, plan.who, ask)

    def _offer(
        self,
        offer: Accepted,
        before: Accepted | None,
        done: Rolls,
        then: Callable[[Accepted], None],
    ) -> None:
        roll, who = offer.roll, offer.roll.roller
        if who is None or not (roll.is_critical or consequences.calls_for_control(roll)):
            then(offer)
            return
        form, ticks = Form(), {}
        if before and before.roll.is_critical:
            offer = replace(offer, beat=before.beat and roll.is_critical)
        if before and before.roll.bestial_failure:
            offer = replace(offer, loses_willpower=before.loses_willpower and roll.bestial_failure)
        waived = before and consequences.calls_for_control(before.roll) and not before.control
        banes = sheet_of(self._panel.state.character(who.id)).banes if roll.bestial_failure else ()
        if roll.is_critical:
            ticks["beat"] = (_("It served the story: {name} gains a Beat"), offer.beat)
            ticks["regains_willpower"] = (
                _("{name} regains 1 Willpower"),
                bool(before and before.regains_willpower),
            )
        if roll.bestial_failure:
            ticks["loses_willpower"] = (_("{name} loses 1 Willpower"), offer.loses_willpower)
        for at, bane in enumerate(banes):
            form.tick(
                f"bane{at}",
                _("This Bane triggers: {bane}").format(bane=bane),
                bool(before and bane in before.banes),
            )
            form.end_row()
        for key, (label, is_on) in ticks.items():
            form.tick(key, label.format(name=who.name), is_on)
            form.end_row()
        if consequences.calls_for_control(roll):
            form.tick(
                "control", _("{name} makes the control roll").format(name=who.name), not waived
            )

        def submit() -> None:
            chosen = {key: form.ticked(key) for key in ticks}
            triggered = tuple(bane for at, bane in enumerate(banes) if form.ticked(f"bane{at}"))
            accepted = replace(offer, banes=triggered, **chosen)
            if "control" in form.editors and form.ticked("control"):
                self._control(accepted, before, done, then)
            else:
                then(accepted)

        self._panel.ask(FormStage(self._panel, form, submit, _("Accept")))

    def _control(
        self,
        accepted: Accepted,
        before: Accepted | None,
        done: Rolls,
        then: Callable[[Accepted], None],
    ) -> None:
        panel, who = self._panel, accepted.roll.roller
        assert who is not None

        def rolled(control: PoolRoll) -> None:
            held = replace(accepted, control=control)
            if control.successes:
                then(held)
                return
            threat = terms.condition(consequences.threat(accepted.roll))
            options = [
                Option(_("No: it does not fit the scene"), held),
                Option(
                    _("Yes: {condition}").format(condition=threat),
                    replace(held, loses_control=True),
                ),
            ]
            if before and before.loses_control:
                options.reverse()
            panel.ask(
                PickStage(
                    panel, _("Does {name} lose control?").format(name=who.name), options, then
                )
            )

        state = self._after(done)
        panel.ask(
            PoolStage(
                panel,
                state,
                pools.control_plan(state, who),
                rolled,
                earlier=Accepted(before.control) if before and before.control else None,
            )
        )
