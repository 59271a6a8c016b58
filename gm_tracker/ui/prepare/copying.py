"""Copying characters, Hunts and fights from another campaign."""

from functools import partial
from pathlib import Path

from gm_tracker.core import plans
from gm_tracker.core.characters.arrivals import Arrival, already_here
from gm_tracker.core.fight import hunts
from gm_tracker.core.plans import Plan
from gm_tracker.core.records import Character, Picture
from gm_tracker.core.value import parts_of
from gm_tracker.play.commands.campaign import import_of
from gm_tracker.play.commands.hunts import Prepare
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.options import Option
from gm_tracker.text.campaign import fight_name, fight_progress
from gm_tracker.text.language import _
from gm_tracker.text.phrases import names
from gm_tracker.transfer.campaigns import read_other_campaign
from gm_tracker.ui.dialogs.add import creature_detail
from gm_tracker.ui.dock.asking import Ending, WhileOpen, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.prepare.fights import in_listed_order
from gm_tracker.ui.widgets.file_dialogs import choose_campaign


def copy_from_campaign(context: CommandContext) -> None:
    if path := choose_campaign(context.session.path.parent):
        _offer_copies(context, path)


def _offer_copies(context: CommandContext, path: Path) -> None:
    other, arrivals, portraits = read_other_campaign(path, context.state.game)
    sets = {
        _("Everyone"): arrivals,
        _("The whole library"): [each for each in arrivals if not each.is_regular],
        _("The whole party"): [each for each in arrivals if each.is_regular],
    }
    options: list[Option[list[Arrival] | Plan]] = [
        Option(label, some, str(len(some))) for label, some in sets.items() if some
    ]
    kind = context.words.hunt_words().one
    options += [Option(each.name, plans.of_hunt(other, each), kind) for each in hunts.every(other)]
    options += [
        Option(each.character.name, [each], creature_detail(other, each.character))
        for each in arrivals
    ]
    options += [
        Option(fight_name(e.name), Plan((plans.of_scene(other, e),)), fight_progress(other, e))
        for e in in_listed_order(other)
    ]

    def flow(ask: Asker) -> Ending:
        ask.set_title(_("Copy from {campaign}").format(campaign=other.campaign.name))
        chosen = pick(ask, _("What"), options, rows=9)
        command = (
            Prepare(chosen)
            if isinstance(chosen, Plan)
            else import_of(ask.state, chosen, _ask_to_update(ask, chosen))
        )
        wanted = {each.portrait for each in parts_of(command, Character)}
        wanted |= {each.digest for each in parts_of(command, Picture)}
        pictures = {digest: each for digest, each in portraits.items() if digest in wanted}
        return WhileOpen(partial(context.make_step, command, pictures))

    open_dialog(context, flow)


def _ask_to_update(ask: Asker, arrivals: list[Arrival]) -> bool:
    if not (clashes := already_here(ask.state, arrivals)):
        return False
    question = _("Already here: {names}.").format(names=names(clashes))
    options = [Option(_("Keep both"), False), Option(_("Update"), True)]
    return pick(ask, _("Names that exist"), options, detail=lambda update: question)
