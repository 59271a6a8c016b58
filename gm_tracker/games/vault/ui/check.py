"""`D`: who rolls what against which threshold. Loose numbers and free dice start here too."""

import re
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.limits import AMOUNT, DICE, SIGNED
from gm_tracker.core.names import clean_name, fold
from gm_tracker.core.numbers import as_digits, is_number, read_number
from gm_tracker.core.records import Character
from gm_tracker.games.vault.rules.actions import Checked, apply_check
from gm_tracker.games.vault.rules.checks import (
    CIRCUMSTANCES,
    DIFFICULTIES,
    Check,
    CheckRoll,
    Purpose,
    Threshold,
)
from gm_tracker.games.vault.rules.combat import check_for
from gm_tracker.games.vault.rules.sheets import ATTRIBUTES, SKILLS, Npc, Stalker, trait
from gm_tracker.games.vault.text import rolls, tell, terms
from gm_tracker.games.vault.text.events import why
from gm_tracker.games.vault.ui.check_stage import CheckStage
from gm_tracker.games.vault.ui.traits import with_traits
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import join
from gm_tracker.ui.dock.free_dice import free_dice_options
from gm_tracker.ui.dock.panel import Panel
from gm_tracker.ui.dock.pick import Go, Option, PickStage, matching

_USUAL_POOLS = range(2, 8)


def check(panel: Panel, member: int | None = None) -> None:
    if member is not None and isinstance(panel.state.character(member).sheet, Stalker):
        _ask_attribute(panel, panel.state.character(member))
        return
    if member is None:
        panel.set_title(_("A check, or free dice"))
    hint = _("A Stalker, loose numbers such as 4+2, or dice such as 3d6+2")
    panel.ask(PickStage.of_steps(panel, _("Who or what"), partial(_openings, panel), hint=hint))


def _loose(text: str) -> tuple[int, int] | None:
    """`4` or `4+2`: dice, and a bonus."""
    found = re.fullmatch(r"([0-9]+)\s*([+-]\s*[0-9]+)?", as_digits(text, signed=True).strip())
    return (read_number(found[1], DICE), read_number(found[2] or "0", SIGNED)) if found else None


def _loose_option(panel: Panel, check: Check) -> Option[Go]:
    return Option(
        rolls.pool(check), partial(_ask_threshold, panel, check), _("a check with loose numbers")
    )


def _openings(panel: Panel, text: str) -> list[Option[Go]]:
    stalkers = [each for each in panel.likely if isinstance(each.sheet, Stalker)]
    found = matching(
        text, [Option[Go](each.name, partial(_ask_attribute, panel, each)) for each in stalkers]
    )
    if free := free_dice_options(panel, text):
        return free + found
    if loose := _loose(text):
        return [_loose_option(panel, Check(dice=loose[0], bonus=loose[1])), *found]
    return (
        found
        if text.strip()
        else found + [_loose_option(panel, Check(dice=n)) for n in _USUAL_POOLS]
    )


def _ask_attribute(panel: Panel, stalker: Character) -> None:
    sheet = stalker.sheet
    assert isinstance(sheet, Stalker)
    known = [
        Option[Go](
            terms.trait(name),
            partial(_ask_skill, panel, stalker, name),
            phrases.dice(dice) if (dice := trait(sheet, name)) else "",
        )
        for name in ATTRIBUTES
    ]

    def options(text: str) -> list[Option[Go]]:
        found = matching(text, known)
        if not found and (loose := _loose(text)):
            return [_loose_option(panel, Check(dice=loose[0], bonus=loose[1], who=stalker.who))]
        return found

    if not panel.prelude:
        panel.set_title(_("A check by {name}").format(name=stalker.name))
    hint = _("An attribute, or loose numbers such as 4+2")
    panel.ask(PickStage.of_steps(panel, _("Attribute"), options, hint=hint, rows=7))


def _ask_skill(panel: Panel, stalker: Character, attribute: str) -> None:
    sheet = stalker.sheet
    assert isinstance(sheet, Stalker)
    known: list[Option[str | None]] = [Option(_("No skill"), None)]
    for name in dict.fromkeys((*sheet.skills, *SKILLS)):
        known.append(
            Option(
                terms.own_trait(name),
                name,
                phrases.signed(sheet.skills[name]) if name in sheet.skills else "",
            )
        )

    def options(text: str) -> list[Option[str | None]]:
        found = matching(text, known)
        if text.strip() and all(fold(option.label) != fold(text.strip()) for option in found):
            found.append(
                Option(clean_name(text), terms.skill_key(clean_name(text)), _("a new skill"))
            )
        return found

    def chosen(skill: str | None) -> None:
        def go_on() -> None:
            _ask_threshold(
                panel, check_for(panel.state.character(stalker.id), Purpose.CHECK, attribute, skill)
            )

        with_traits(panel, [stalker.id], filter(None, (attribute, skill)), go_on)

    panel.ask(PickStage(panel, _("Skill"), options, chosen, rows=7))


def _ask_threshold(panel: Panel, check: Check) -> None:
    rungs = sorted(DIFFICULTIES.items(), key=lambda rung: rung[0] != "average")
    known: list[Option[Threshold | None]] = [
        Option(_(terms.RUNGS[rung]), Threshold(value), str(value)) for rung, value in rungs
    ]
    known.append(Option(_("No threshold"), None, _("only the total")))
    for each in panel.state.characters(panel.state.present):
        if isinstance(sheet := each.sheet, Npc):
            fixed = {name: getattr(sheet, name) for name in ("defence", "attack", "initiative")}
            for name, value in {
                **sheet.attributes,
                **fixed,
                "resistance": sheet.full_resistance,
            }.items():
                known.append(
                    Option(
                        f"{each.name} {terms.trait(name)}",
                        Threshold(value, each.who, name),
                        str(value),
                    )
                )

    def options(text: str) -> list[Option[Threshold | None]]:
        if not is_number(text):
            return matching(text, known)
        value = read_number(text, AMOUNT)
        return [Option(_("Difficulty {value}").format(value=value), Threshold(value))]

    def chosen(threshold: Threshold | None) -> None:
        aimed = replace(check, thresholds=(threshold,) if threshold else ())
        (_ask_circumstances if threshold and threshold.against else ask_dice)(panel, aimed)

    if not panel.prelude:
        panel.set_title(why(check))
    hint = _("A difficulty, a number, or a character’s attribute")
    panel.ask(PickStage(panel, _("Against"), options, chosen, hint=hint, rows=7))


def _ask_circumstances(panel: Panel, check: Check) -> None:
    rungs = sorted(CIRCUMSTANCES.items(), key=lambda rung: rung[1] != 0)
    known = [Option(_(terms.RUNGS[rung]), change, phrases.signed(change)) for rung, change in rungs]

    def options(text: str) -> list[Option[int]]:
        if not is_number(text, signed=True):
            return matching(text, known)
        change = read_number(text, SIGNED)
        return [Option(phrases.signed(change), change)]

    panel.ask(
        PickStage(
            panel, _("Circumstances"), options, lambda change: ask_dice(panel, check.moved(change))
        )
    )


def ask_dice(panel: Panel, check: Check, earlier: CheckRoll | None = None) -> None:
    def ends(roll: CheckRoll) -> str:
        return join(
            [tell(Checked(roll)).headline, panel.preview(partial(apply_check, roll=roll))], "\n"
        )

    def finish(roll: CheckRoll) -> None:
        panel.finish(partial(apply_check, roll=roll), succeeded=not roll.failed)

    if not panel.prelude:
        panel.set_title(why(check))
    panel.ask(CheckStage(panel, check, finish, ends, earlier))
