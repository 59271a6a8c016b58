"""The heading and the warnings of an attack, in every game."""

from collections.abc import Sequence

from gm_tracker.core.records import Character, Who
from gm_tracker.core.secrets import is_hidden
from gm_tracker.text.events import overspent
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.ui.dock.panel import Panel


def begin_attack(panel: Panel, attacker: Character, ranged: bool, description: str) -> None:
    state, context, name = panel.state, panel.context, attacker.name
    panel.set_title(
        (_("{name} attacks at range") if ranged else _("{name} attacks")).format(name=name)
    )
    panel.offer_remark(_("Describe"), _("What the player describes, for the log"), description)
    if is_hidden(state, attacker.id):
        panel.keep_secret()
    warnings = []
    if not state.can_act(attacker.id):
        warnings.append(_("{name} is down.").format(name=name))
    if state.spent(attacker.id, state.game.actions[0]):
        warnings.append(overspent(context.words, name, state.game.actions[0]))
    if context.game.prefers_range(attacker) and not ranged:
        warnings.append(_("{name} usually attacks at range.").format(name=name))
    panel.warn(*warnings)


def entitle_attack(panel: Panel, attacker: Character, targets: Sequence[Who], ranged: bool) -> None:
    template = _("{name} attacks {targets} at range") if ranged else _("{name} attacks {targets}")
    panel.set_title(template.format(name=attacker.name, targets=names(targets)))
