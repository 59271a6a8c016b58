"""Asking for a trait that a Stalker's sheet lacks, the first time that it is needed."""

from collections.abc import Callable, Iterable
from functools import partial

from gm_tracker.games.vault.rules import actions
from gm_tracker.games.vault.rules.combat import missing
from gm_tracker.games.vault.rules.sheets import trait_bounds
from gm_tracker.games.vault.text import terms
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, toned
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.widgets.basic import Label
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
    explanation = _(
        "The sheet lacks this. Type the rating, not the dice: it is asked once, then kept."
    )
    form.add_row(Label(toned(explanation, Tone.ACCENT)))
    fields = {f"{character.id} {name}": (character, name) for character, name in lacking}
    for key, (character, name) in fields.items():
        label = _("{trait} of {name}").format(trait=terms.own_trait(name), name=character.name)
        form.line(key, label, "")
        form.end_row()

    def read(key: str) -> tuple[int, str, int]:
        character, name = fields[key]
        return character.id, name, form.number(key, trait_bounds(name))

    def submit() -> None:
        panel.keep(partial(actions.learn, traits=list(map(read, fields))))
        panel.drop()
        then()

    panel.ask(FormStage(panel, form, submit, check_field=read))
