"""Asking for a trait that a Stalker's sheet lacks, the first time that it is needed."""

from collections.abc import Callable, Iterable
from functools import partial

from gm_tracker.rules.vault import actions
from gm_tracker.rules.vault.combat import missing
from gm_tracker.rules.vault.sheets import STALKER_BOUNDS, trait_bounds
from gm_tracker.text.language import _
from gm_tracker.text.vault import terms
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.widgets.form import Form


def with_traits(
    panel: Panel, members: Iterable[int], traits: Iterable[str], then: Callable[[], object]
) -> None:
    traits = list(traits)
    lacking = [
        (each, name) for each in panel.state.characters(members) for name in missing(each, traits)
    ]
    if not lacking:
        then()
        return
    form = Form()
    for character, name in lacking:
        label = _("{trait} of {name} (asked once, then kept)").format(
            trait=terms.trait(name), name=character.name
        )
        form.line(f"{character.id} {name}", label, "" if name in STALKER_BOUNDS else 0)
        form.end_row()

    def submit() -> None:
        learnt = [
            partial(
                actions.learn,
                member=each.id,
                name=name,
                value=form.number(f"{each.id} {name}", trait_bounds(name)),
            )
            for each, name in lacking
        ]
        panel.keep(lambda draft: [learn(draft) for learn in learnt])
        panel.drop()
        then()

    panel.ask(FormStage(panel, form, submit, enter_moves_on=True))
