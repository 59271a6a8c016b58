"""Copying characters from another campaign."""

from functools import partial
from pathlib import Path

from gm_tracker.core.characters.arrivals import Arrival, already_here, take_in
from gm_tracker.play.questions.options import Option
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.transfer.other_campaigns import read_other_campaign
from gm_tracker.ui.dialogs.add import creature_detail
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import PickStage
from gm_tracker.ui.widgets.file_dialogs import choose_campaign


def copy_from_campaign(context: CommandContext) -> None:
    if path := choose_campaign(context.session.path.parent):
        _offer_copies(context, path)


def _offer_copies(context: CommandContext, path: Path) -> None:
    other, arrivals = read_other_campaign(path, context.state.game)
    panel = Panel.on(context)
    panel.set_title(_("Copy from {campaign}").format(campaign=other.campaign.name))
    sets = {
        _("Everything"): arrivals,
        _("The whole library"): [each for each in arrivals if not each.is_regular],
        _("The whole party"): [each for each in arrivals if each.is_regular],
    }
    options = [Option(label, some, str(len(some))) for label, some in sets.items() if some]
    options += [
        Option(each.character.name, [each], creature_detail(other, each.character))
        for each in arrivals
    ]
    panel.ask(PickStage(panel, _("Who"), options, partial(_copy, panel), rows=9))


def _copy(panel: Panel, arrivals: list[Arrival]) -> None:
    def take(update: bool) -> None:
        panel.finish(partial(take_in, arrivals=arrivals, update=update))

    clashes = already_here(panel.state, arrivals)
    if not clashes:
        take(update=False)
        return
    question = _("Already here: {names}.").format(names=names(clashes))
    options = [Option(_("Keep both"), False), Option(_("Update"), True)]
    panel.ask(
        PickStage(panel, _("Names that exist"), options, take, preview=lambda update: question)
    )
