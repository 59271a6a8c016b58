"""What damage and healing share in every game."""

from collections.abc import Callable, Sequence

from gm_tracker.core.errors import Refusal
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, rehearse
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Option, PickStage

Options = Callable[[str], list[Option[Action]]]


def begin_damage(
    panel: Panel, members: Sequence[int], check_hurtable: Callable[[Character], None]
) -> list[int]:
    """Those of `members` who can still be hurt. The GM is told of the others."""
    spared: dict[int, Refusal] = {}
    for character in panel.state.characters(members):
        try:
            check_hurtable(character)
        except Refusal as refusal:
            spared[character.id] = refusal
    victims = [member for member in members if member not in spared]
    if not victims:
        raise spared[members[0]]
    if spared:
        template = _("Left out, being already out of the fight: {names}.")
        panel.warn(template.format(names=names(panel.state.who(spared))))
    panel.set_title(_("Damage to {names}").format(names=names(panel.state.who(victims))))
    return victims


def ask_amount(panel: Panel, options: Options, hint: str) -> None:
    panel.ask(
        PickStage(
            panel,
            _("How much"),
            options,
            panel.finish,
            hint=hint,
            preview=panel.preview,
            primary=_("Apply"),
        )
    )


def ask_healing(panel: Panel, members: Sequence[int], options: Options) -> None:
    panel.set_title(_("Heal {names}").format(names=names(panel.state.who(members))))

    def is_pointless(option: Option[Action]) -> bool:
        try:
            rehearse(panel.state, option.value)
        except Refusal:
            return True
        return False

    ask_amount(panel, lambda text: sorted(options(text), key=is_pointless), _("A number"))
