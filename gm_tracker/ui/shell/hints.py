"""The keys that work right now, for the bar at the bottom."""

from typing import TYPE_CHECKING

from gm_tracker.text.language import _
from gm_tracker.ui.dock.stage import Hint

if TYPE_CHECKING:
    from gm_tracker.ui.shell.campaign_page import CampaignPage

# The window's own commands, which the tracker does not hold.
WINDOW_KEYS = {"palette": ("Ctrl+K",), "keys": ("F1", "?")}


def current_hints(campaign_page: "CampaignPage") -> list[Hint]:
    keys = {**WINDOW_KEYS, **campaign_page.context.preferences.keys} | {
        each.name: each.keys for each in campaign_page.commands
    }

    def commands(**labels: str) -> list[Hint]:
        return [Hint(keys[name][:1], label) for name, label in labels.items() if keys[name]]

    def fixed(**labels: str) -> list[Hint]:
        return [Hint((key,), label) for key, label in labels.items()]

    if campaign_page.panel and campaign_page.panel.stages:
        return campaign_page.panel.hints()
    if campaign_page.table.editor.is_open:
        return fixed(Enter=_("Save"), Tab=_("Next cell"), Esc=_("Cancel"))
    if campaign_page.log.search.hasFocus():
        return fixed(Enter=_("Go to the results"), Esc=_("Back to the fight"))
    if campaign_page.log.list.hasFocus():
        in_log = commands(edit=_("Correct this roll"), search=_("Search"), filter=_("Filter"))
        return [Hint(("Up", "Down"), _("Choose")), *in_log, *fixed(Esc=_("Back to the fight"))]
    if campaign_page.in_grid:
        typing = [Hint(("A–Z",), _("Type in the cell")), *fixed(Tab=_("Next cell"), Esc=_("Done"))]
        return typing + commands(edit=_("Whole sheet"), remove=_("Remove"), undo=_("Undo"))
    if campaign_page.session.state.round:
        first = commands(next=_("Next turn"), attack=_("Attack"), shoot=_("Ranged"), deed=_("Deed"))
    else:
        first = commands(initiative=_("Initiative"), party=_("Party grid"), fights=_("Fights"))
    return [
        *first,
        *commands(
            check=_("Check"), damage=_("Damage"), heal=_("Heal"), states=_("State"), add=_("Add")
        ),
        *commands(edit=_("Sheet"), undo=_("Undo"), palette=_("Commands"), keys=_("All keys")),
        *fixed(Enter=_("Edit the cell"), Tab=_("Log")),
    ]
