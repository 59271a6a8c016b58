"""`Q`: making, changing and deleting a sheet's powers and attacks."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from gm_tracker.core.characters.abilities import powers_of
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.powers import Power
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import NamedAttack, Sheet
from gm_tracker.play.commands.base import Command
from gm_tracker.play.commands.edits import SaveAbility, SaveAttack, SavePower, edit_of, subject
from gm_tracker.play.flows.asker import Asker, Flow
from gm_tracker.play.questions.options import Option, matching, named
from gm_tracker.text.games import usable_powers, words_for
from gm_tracker.text.language import _
from gm_tracker.text.phrases import slot_name
from gm_tracker.text.powers import summary
from gm_tracker.transfer.campaigns import sample_campaign, shipped_creatures
from gm_tracker.ui.dialogs.power_form import PowerFields, contests_of
from gm_tracker.ui.dock.asking import ask_form, ask_stage, open_dialog, pick
from gm_tracker.ui.dock.context import CommandContext
from gm_tracker.ui.dock.form_stage import FormStage
from gm_tracker.ui.dock.game_forms import forms_for
from gm_tracker.ui.dock.question_stages import Answer
from gm_tracker.ui.dock.stage import Host, Stage
from gm_tracker.ui.widgets.form import Form

T = TypeVar("T")


def open_abilities(context: CommandContext) -> None:
    """What is saved goes on the sheet of everyone who is selected."""
    everyone = context.state.characters(context.selected())
    open_dialog(context, partial(ask_abilities, everyone=everyone))


def ask_abilities(ask: Asker, everyone: Sequence[Character]) -> Command:
    game, words, first = ask.state.game, words_for(ask.state.game), everyone[0]
    sheet = first.sheet
    everyone = [each for each in everyone if (each.sheet is None) == (sheet is None)]
    name = slot_name([each.who for each in everyone])
    ask.set_title(_("Powers and attacks of {name}").format(name=name))
    members = tuple(each.id for each in everyone)
    power = partial(_ask_power, members, first)
    known = list[Option[Flow[SaveAbility]]]()
    for own in usable_powers(ask.state, first):
        detail = summary(words, own) or _("not set up yet")
        known.append(Option(own.name, partial(power, own, own.name), detail))
    for attack in game.attacks(sheet) if sheet else ():
        assert sheet is not None
        change = partial(_ask_attack, members, sheet, attack, "")
        known.append(Option(words.attack_text(attack), change))
    examples = [
        Option[Flow[SaveAbility]](
            _("Start from {name}").format(name=each.name),
            partial(power, each, ""),
            summary(words, each),
            (each.name,),
        )
        for each in _examples(ask.state, first)
    ]

    def options(text: str) -> list[Option[Flow[SaveAbility]]]:
        typed = " ".join(text.split())
        blank = _("“{name}”, with nothing filled in").format(name=typed) if typed else ""
        found = [*(named(text, known) if typed else known)]
        alike = matching(text, examples) if typed else []
        meant = named(text, alike)
        found += [*meant, Option(_("A new power…"), partial(power, Power(typed), ""), blank)]
        found += (each for each in alike if each not in meant)
        if sheet:
            found.append(
                Option(_("A new attack…"), partial(_ask_attack, members, sheet, None, typed))
            )
        return found if typed else [*found, *examples]

    save = pick(ask, _("Which"), options, _("One to change, or a new name"), rows=8)(ask)
    return save if first.id else edit_of(first, save.changed(game, first))


def _examples(state: State, character: Character) -> list[Power]:
    """Until one of its powers is set up, the invented ones that it could use are offered."""
    game, sheet = state.game, character.sheet
    if any(each.use for each in powers_of(game, character)):
        return []
    contests, prices = contests_of(state, sheet), game.prices(sheet) if sheet else ()
    invented = (*sample_campaign(game).every(Character), *shipped_creatures(game))
    usable = {
        power.name: power
        for each in invented
        for power in powers_of(game, each)
        if (use := power.use)
        and (use.roll is None or use.roll.contest in contests)
        and set(use.price) <= set(prices)
    }
    return list(usable.values())


def _ask_or_delete(
    ask: Asker, name: str, fill: Callable[[Form], Callable[[], T]], is_saved: bool
) -> T | None:
    def build(panel: Host, answer: Answer[T | None]) -> Stage:
        stage = FormStage(panel, fill, answer, _("Save"))
        if is_saved:
            stage.offer_deletion(partial(answer, None))
        return stage

    return ask_stage(ask, name, build)


def _ask_attack(
    members: tuple[int, ...], sheet: Sheet, attack: NamedAttack | None, name: str, ask: Asker
) -> SaveAbility:
    old = attack.name if attack else ""

    def fill(form: Form) -> Callable[[], NamedAttack]:
        read = forms_for(ask.state.game).attack_form(form, "", sheet, attack)
        form.set_text("name", old or name)
        return read

    return SaveAttack(members, old, _ask_or_delete(ask, "attack", fill, attack is not None))


def _ask_power(
    members: tuple[int, ...], user: Character, power: Power, old: str, ask: Asker
) -> SaveAbility:
    game, forms = ask.state.game, forms_for(ask.state.game)

    def fill(form: Form) -> Callable[[], Power]:
        return PowerFields(form, ask.state, user.sheet, power).power

    edited = _ask_or_delete(ask, "power", fill, power in powers_of(game, user))
    if edited and edited.use and edited.use.needs_statistics:
        ask.set_title(_("{name}, if it joins a fight:").format(name=edited.name))
        model, is_new = edited.statistics or forms.new_servitor(), edited.statistics is None
        statistics = ask_form(ask, "statistics", lambda form: forms.sheet_form(form, model, is_new))
        edited = replace(edited, statistics=statistics)
    return SavePower(members, old, edited)


def ask_ability_anew(saved: SaveAbility, ask: Asker) -> Command:
    """Open the form of a step that is corrected."""
    if (user := subject(ask.state, saved.members[0])) is None:
        raise Refusal(Fault.NEVER_CAME)
    ask.set_title(_("Powers and attacks of {name}").format(name=user.name))
    match saved:
        case SavePower(power=Power() as power):
            return _ask_power(saved.members, user, power, saved.old, ask)
        case SaveAttack(attack=attack) if attack and user.sheet:
            return replace(_ask_attack(saved.members, user.sheet, attack, "", ask), old=saved.old)
    return saved
