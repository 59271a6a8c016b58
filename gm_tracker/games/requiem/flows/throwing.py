"""A pool from its plan to its last die: what is spent after the throw (R8, R11)."""

from functools import partial

from msgspec.structs import replace

from gm_tracker.core.dice import Source
from gm_tracker.core.errors import Refusal
from gm_tracker.core.numbers import read_number
from gm_tracker.core.state import rehearse
from gm_tracker.games.requiem.flows.odds import odds_of
from gm_tracker.games.requiem.flows.traits import require_beast_count
from gm_tracker.games.requiem.flows.waves import PoolPrompt, Waves
from gm_tracker.games.requiem.rules import pools, rolls, sheets
from gm_tracker.games.requiem.rules.consequences import pay_for
from gm_tracker.games.requiem.rules.pools import INTENSITY_DICE, Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll
from gm_tracker.games.requiem.rules.sheets import DOTS, sheet_of
from gm_tracker.play.adjustments import Switch
from gm_tracker.play.choices import ChoiceQuestion
from gm_tracker.play.flow import Asker
from gm_tracker.play.flows.effects import ignored, ignoring_answers
from gm_tracker.play.options import Option
from gm_tracker.text.language import _, ngettext

Spend = int | None
"""Willpower is None. A point of Vitae is the dice that it adds."""


def throw_pool(ask: Asker, prompt: PoolPrompt, usual: Plan) -> PoolRoll:
    line = prompt.line
    require_beast_count(ask, usual.who)
    plan = replace(
        ask.setting(f"{line}/plan", usual),
        terms=usual.terms,
        defense=usual.defense,
        resistance=usual.resistance,
        figures=usual.figures,
        ignored=ignored(ask, line),
        difficulty=ask.setting(f"{line}/difficulty", usual.difficulty),
        extra=ask.setting(f"{line}/extra", 0),
    )
    waves = Waves(ask, prompt, _paid_for(ask, rolls.begin(pools.build_pool(ask.state, plan))))
    roll = waves.throw(waves.first, ())
    if plan.purpose is Purpose.CONTROL:
        return roll
    key = f"{line}/spends"
    spends = ask.setting(key, tuple[Spend, ...]())
    for at, spend in enumerate(spends):
        if _can_spend(ask, roll, spend):
            label = _("Willpower") if spend is None else _("The Beast spends Vitae")
            hotkey = "W" if spend is None else "I"
            undo = Switch(key=key, hotkey=hotkey, label=label, is_on=True, value=spends[:at])
            roll = waves.throw(_with(roll, spend), (undo,))
    _offer_spends(ask, line, roll, spends)
    return roll


def pool_answers(line: str, roll: PoolRoll) -> dict[str, object]:
    plan = roll.pool.plan
    showed = roll.bestial_critical or roll.bestial_failure or roll.critical_failure
    return {
        f"{line}/plan": plan,
        f"{line}/difficulty": plan.difficulty,
        f"{line}/extra": plan.extra,
        f"{line}/spends": rolls.spent_after(roll),
        f"{line}/showed": showed and roll.source is Source.CALLED,
        f"{line}/roll": roll,
        **ignoring_answers(line, plan.ignored),
    }


def _paid_for(ask: Asker, roll: PoolRoll) -> PoolRoll:
    """Refuses, before any dice fall, what the character cannot pay for."""
    rehearse(ask.state, partial(pay_for, roll=roll))
    return roll


def _with(roll: PoolRoll, spend: Spend) -> PoolRoll:
    return rolls.add_willpower(roll) if spend is None else rolls.add_vitae(roll, spend)


def _why_not(ask: Asker, roll: PoolRoll, spend: Spend) -> Refusal | None:
    try:
        _paid_for(ask, _with(roll, spend))
    except Refusal as refusal:
        return refusal
    return None


def _can_spend(ask: Asker, roll: PoolRoll, spend: Spend) -> bool:
    """In a correction, other dice may no longer allow what was spent."""
    return (spend is None or roll.bestial_critical) and not _why_not(ask, roll, spend)


def _offer_spends(ask: Asker, line: str, roll: PoolRoll, spends: tuple[Spend, ...]) -> None:
    key, who = f"{line}/spends", roll.roller
    ask.offer(
        Switch(
            key=key,
            hotkey="W",
            label=_("Willpower: 3 more dice"),
            value=(*spends, None),
            refusal=_why_not(ask, roll, None),
            about=who.name if who else "",
            comes_first=not roll.successes,
            odds=partial(odds_of, ask.state, roll, roll),
            line=line,
            interrupts=True,
            lingers=True,
        )
    )
    if roll.bestial_critical and who and sheets.has_vitae(sheet_of(ask.state.character(who.id))):
        ask.offer(
            Switch(
                key=key,
                hotkey="I",
                label=_("The Beast spends Vitae"),
                is_on=bool(roll.vitae_after),
                choice=_vitae_choice(spends),
                refusal=_why_not(ask, roll, 0),
                line=line,
                interrupts=True,
            )
        )
    if roll.source is Source.CALLED:
        _offer_what_showed(ask, line, roll)


def _vitae_choice(spends: tuple[Spend, ...]) -> ChoiceQuestion[tuple[Spend, ...]]:
    def discipline(dice: int) -> Option[tuple[Spend, ...]]:
        adds = ngettext("adds {count} die", "adds {count} dice", dice).format(count=dice)
        return Option(
            _("A physical Discipline"), (*spends, dice), adds if dice else _("adds no dice")
        )

    def options(text: str) -> list[Option[tuple[Spend, ...]]]:
        if text.strip():
            return [discipline(read_number(text, DOTS))]
        intensity = discipline(INTENSITY_DICE)._replace(label=_("Physical Intensity"))
        return [intensity, *map(discipline, range(4))]

    return ChoiceQuestion(
        key="vitae", caption=_("1 Vitae for"), offer=options, hint=_("The dice that it adds")
    )


def _offer_what_showed(ask: Asker, line: str, roll: PoolRoll) -> None:
    """A count of successes does not tell whether the roll was Bestial, or a critical failure."""
    plain, special = (rolls.call(roll, roll.successes, shows_it) for shows_it in (False, True))
    if special == plain:
        return
    label = _("Was it a critical failure? The die showed 1")
    if special.bestial_critical:
        label = _("Was it Bestial? The only 0s were on Beast dice")
    elif special.bestial_failure:
        label = _("Was it Bestial? A Beast die showed 1")
    key = f"{line}/showed"
    showed = ask.setting(key, False)
    ask.offer(
        Switch(
            key=key,
            hotkey="Y",
            label=label,
            value=not showed,
            is_on=showed,
            line=line,
            lingers=True,
        )
    )
