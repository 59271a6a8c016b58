"""A pool from its plan to its last die: what is spent after the throw (R8, R11)."""

from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.errors import Refusal
from gm_tracker.core.state import State, rehearse
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.modifiers import PLAN
from gm_tracker.games.requiem.flows.odds import odds_of
from gm_tracker.games.requiem.flows.shown import show_roll
from gm_tracker.games.requiem.flows.traits import ask_skill_dots, require_beast_count
from gm_tracker.games.requiem.flows.waves import DIFFICULTY, SHOWED, PoolPrompt, Waves
from gm_tracker.games.requiem.rules import disciplines, pools, rolls, sheets
from gm_tracker.games.requiem.rules.consequences import pay_for
from gm_tracker.games.requiem.rules.pools import INTENSITY_DICE, Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll, Spend
from gm_tracker.games.requiem.rules.sheets import DOTS, Urge, sheet_of
from gm_tracker.games.requiem.text.traits import trait_name
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import ignored
from gm_tracker.play.questions.adjustments import EXTRA, Setback, Switch, yes_or_no
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.language import _, ngettext

_SPENDS = Key("spends", tuple[Spend, ...])


def throw_pool(ask: Asker, prompt: PoolPrompt, usual: Plan) -> PoolRoll:
    line = prompt.line
    if usual.purpose is not Purpose.CONTROL:
        require_beast_count(ask, usual.who)
    plan = replace(
        ask.setting(PLAN.of(line), usual),
        who=usual.who,
        purpose=usual.purpose,
        terms=usual.terms,
        stands_for=usual.stands_for,
        defense=usual.defense,
        resistance=usual.resistance,
        figures=usual.figures,
        repeats=usual.repeats,
        ignored=ignored(ask, line),
        difficulty=ask.setting(DIFFICULTY.of(line), usual.difficulty),
        extra=ask.setting(EXTRA.of(line), 0),
    )
    plan = replace(plan, skill_dots=ask_skill_dots(ask, plan))
    waves = Waves(ask, prompt, _begun(ask, line, plan))
    roll = waves.throw(waves.first, ())
    key = _SPENDS.of(line)
    spends = ask.setting(key, tuple[Spend, ...]())
    for at, spend in enumerate(spends):
        if _can_spend(ask, roll, spend):
            label = _("Willpower") if spend is None else _("The Beast spends Vitae")
            hotkey = prompt.willpower_key if spend is None else "I"
            undo = Switch(key=key, hotkey=hotkey, label=label, is_on=True, value=spends[:at])
            roll = waves.throw(rolls.with_spend(roll, spend), (undo,))
    _offer_spends(ask, prompt, roll, spends)
    return roll


def _begun(ask: Asker, line: str, plan: Plan) -> PoolRoll:
    """A step that is played again does without what its roller can no longer pay for."""
    without: list[dict[str, int]] = [
        {"intensity": 0},
        {"willpower": False},
        {"intensity": 0, "willpower": False},
    ]
    *first, last = [plan, *(replace(plan, **each) for each in without if ask.stored(PLAN.of(line)))]
    for each in first:
        with suppress(Refusal):
            return _paid_for(ask, rolls.begin(pools.build_pool(ask.state, each)))
    return _paid_for(ask, rolls.begin(pools.build_pool(ask.state, last)))


def _paid_for(ask: Asker, roll: PoolRoll) -> PoolRoll:
    """Refuses, before any dice fall, what the character cannot pay for."""
    rehearse(ask.state, partial(pay_for, roll=roll))
    return roll


def _why_not(ask: Asker, roll: PoolRoll, spend: Spend) -> Refusal | None:
    try:
        _paid_for(ask, rolls.with_spend(roll, spend))
    except Refusal as refusal:
        return refusal
    return None


def _can_spend(ask: Asker, roll: PoolRoll, spend: Spend) -> bool:
    """In a correction, other dice may no longer allow what was spent."""
    return (spend is None or roll.bestial_critical) and not _why_not(ask, roll, spend)


def _offer_spends(
    ask: Asker, prompt: PoolPrompt, roll: PoolRoll, spends: tuple[Spend, ...]
) -> None:
    line, is_control = prompt.line, roll.pool.plan.purpose is Purpose.CONTROL
    key, who = _SPENDS.of(line), roll.roller
    refusal = _why_not(ask, roll, None)
    willpower = Switch(
        key=key,
        hotkey=prompt.willpower_key,
        label=_("Willpower for the control roll") if is_control else _("Willpower: 3 more dice"),
        value=(*spends, None),
        refusal=refusal,
        is_players=True,
        outlasts_turn=not (roll.successes or refusal),
        about=who.name if who else "",
        comes_first=not roll.successes,
        odds=None if prompt.is_opposed else partial(odds_of, ask.state, roll, roll),
        line=line,
        interrupts=True,
        outlasts_step=True,
    )
    ask.offer(willpower)
    if roll.bestial_critical and who and sheets.has_vitae(sheet_of(ask.state.character(who.id))):
        ask.offer(
            Switch(
                key=key,
                hotkey="I",
                label=_("The Beast spends Vitae"),
                is_on=bool(roll.vitae_after),
                answer=yes_or_no(bool(roll.vitae_after)),
                choice=_vitae_choice(ask.state, roll, spends),
                refusal=_why_not(ask, roll, 0),
                line=line,
                interrupts=True,
            )
        )
    if roll.source is Source.CALLED:
        _offer_what_showed(ask, line, roll)
    elif not roll.successes:
        verdict = show_roll(roll).verdict
        setback = Setback(verdict, verdict, _("Spend Willpower: 3 more dice"), _("Let it stand"))
        ask.second_chance(willpower, setback)


def _vitae_choice(
    state: State, roll: PoolRoll, spends: tuple[Spend, ...]
) -> ChoiceQuestion[tuple[Spend, ...]]:
    def option(label: str, spend: Spend, dice: int) -> Option[tuple[Spend, ...]]:
        adds = ngettext("adds {count} die", "adds {count} dice", dice).format(count=dice)
        return Option(label, (*spends, spend), adds if dice else _("adds no dice"))

    known = [
        option(_("Physical Intensity"), INTENSITY_DICE, INTENSITY_DICE),
        *(
            option(trait_name(each.discipline), each, each.dice)
            for each in disciplines.by_the_beast(state, roll)
        ),
    ]

    def options(text: str) -> list[Option[tuple[Spend, ...]]]:
        if not is_number(text):
            return matching(text, known)
        dice = read_number(text, DOTS)
        return [option(_("Something else"), dice, dice)]

    hint = _("A Discipline, or the dice that something else adds")
    return ChoiceQuestion(key=_SPENDS, caption=_("1 Vitae for"), offer=options, hint=hint)


def _offer_what_showed(ask: Asker, line: str, roll: PoolRoll) -> None:
    """A count of successes does not tell whether the roll was Bestial, or a critical failure."""
    plain, special = (rolls.call(roll, roll.successes, shows_it) for shows_it in (False, True))
    if special == plain:
        return
    label = _("Was it a critical failure? The die showed 1")
    is_trauma = roll.pool.urge is Urge.TRAUMA
    if special.bestial_critical and is_trauma:
        label = _("Was it Bestial? The only 0s were on Trauma dice")
    elif special.bestial_critical:
        label = _("Was it Bestial? The only 0s were on Beast dice")
    elif special.bestial_failure and is_trauma:
        label = _("Was it Bestial? A Trauma die showed 1")
    elif special.bestial_failure:
        label = _("Was it Bestial? A Beast die showed 1")
    ask.tick(line, SHOWED.of(line), "Y", label, False, outlasts_step=True)
