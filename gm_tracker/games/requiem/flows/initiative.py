"""A combatant's initiative (B1)."""

from collections.abc import Sequence

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Throw, check_called
from gm_tracker.core.figures import affected, if_affected
from gm_tracker.games.requiem.flows.shown import show_roll
from gm_tracker.games.requiem.rules import numbers
from gm_tracker.games.requiem.rules.combat import (
    InitiativeRoll,
    initiative_modifier,
    roll_initiative,
)
from gm_tracker.games.requiem.rules.rolls import SIDES
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text.rolls import effect_reasons
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import effect_switches, ignored
from gm_tracker.play.questions.dice import DICE_KEY, Call, DiceQuestion
from gm_tracker.play.questions.shown import Die
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import Tone, fill, toned


def prepare_initiative(ask: Asker, rollers: Sequence[int]) -> None:
    """Every sheet has what the roll needs."""


def initiative(ask: Asker, line: str, member: int, name: str) -> int:
    character = ask.state.character(member)
    wounds = numbers.wounds(ask.state, character).ignoring(ignored(ask, line))
    modifier = initiative_modifier(sheet_of(character)) + wounds.change

    def rule(throw: Throw) -> InitiativeRoll:
        check_called(throw, SIDES + modifier)
        return replace(roll_initiative(character.who, modifier, throw), figure=if_affected(wounds))

    announce = f"d10 {signed(modifier)}"
    question = DiceQuestion(
        key=DICE_KEY.of(line),
        line=line,
        name=name,
        roller=member,
        caption=fill(_("{name}: {what}"), name=name, what=toned(announce, Tone.NAME)),
        label=toned(name, Tone.NAME),
        announce=announce,
        call=Call(_("{name} rolls initiative: {dice}"), announce, heading=_("Initiative")),
        table=(Die(None, SIDES),),
        rule=rule,
        show=show_roll,
        bonus=modifier,
        total_means=_("The total"),
        reasons=tuple(effect_reasons(affected(wounds), character.who)),
        switches=tuple(effect_switches(ask, line, [wounds])),
    )
    return ask.dice(question).total
