"""A check from its dice to the second try that Karma buys (V1 to V5)."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from itertools import count

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Throw, check_called
from gm_tracker.core.records import Character
from gm_tracker.games.vault.flows.odds import CheckOdds, RerollOdds
from gm_tracker.games.vault.flows.shown import show_check
from gm_tracker.games.vault.flows.traits import require
from gm_tracker.games.vault.rules import checks, karma
from gm_tracker.games.vault.rules.checks import (
    CIRCUMSTANCES,
    DIFFICULTIES,
    SIDES,
    Check,
    CheckRoll,
    Purpose,
)
from gm_tracker.games.vault.rules.settings import settings_of
from gm_tracker.games.vault.rules.sheets import Stalker
from gm_tracker.games.vault.text import rolls, terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import effect_switches, ignored
from gm_tracker.play.questions.adjustments import EXTRA, Dial, Setback, Switch, extra_dice
from gm_tracker.play.questions.base import RethrowQuestion
from gm_tracker.play.questions.dice import DICE_KEY, Call, DiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.shown import Die
from gm_tracker.text import phrases
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, fill, join, toned

_MOVED, _KARMA = Key("moved", int), Key("karma", bool)
_RETHROWN = Key("rethrown", frozenset[int])


def roll_check(
    ask: Asker, line: str, check: Check, karma_spent: Counter[int], switches: Sequence[Switch] = ()
) -> CheckRoll:
    """`karma_spent` is what each Stalker has spent on other lines, and is added to."""
    moved = ask.setting(_MOVED.of(line), 0)
    dial = _threshold_dial(line, check, moved)
    check = as_adjusted(ask, line, check.moved(moved))
    stalker = ask.state.character(check.who.id) if check.who else None
    held = _karma_of(stalker) - karma_spent[stalker.id] if stalker else 0
    roll = _first_try(ask, line, check, dial, held, switches)
    for attempt in count(1):
        key = _KARMA.of(line, attempt)
        refusal = checks.why_no_karma(roll, held, settings_of(ask.state))
        # In a correction or a replay, the roll may no longer call for what was spent on it.
        has_lapsed = refusal and ask.stored(key)
        if has_lapsed or not (ask.setting(key, False) and stalker):
            label = _("Karma for {name}").format(name=stalker.name if stalker else "")
            offer = Switch(
                key=key,
                hotkey="K",
                label=label,
                line=line,
                about=", ".join(who.name for who in check.opponents),
                refusal=refusal,
                is_unlisted=not checks.offers_karma(check, settings_of(ask.state)),
                interrupts=True,
                outlasts_step=True,
                outlasts_turn=roll.failed,
            )
            ask.offer(offer)
            if offer.is_shown:
                ask.second_chance(offer, _setback(roll), settings_of(ask.state).karma_needs_gm)
            break
        require(ask, [stalker.id], ["karma"])
        if refusal:
            raise refusal
        roll = _second_try(ask, line, attempt, roll)
    if stalker:
        karma_spent[stalker.id] += roll.karma
    return roll


def as_adjusted(ask: Asker, line: str, check: Check) -> Check:
    """With the dice that the GM has added, and without the effects that are switched off."""
    extra = ask.setting(EXTRA.of(line), check.extra)
    return check.ignoring(ignored(ask, line)).with_extra(extra)


def _setback(roll: CheckRoll) -> Setback:
    outcome, decline = {
        Purpose.DEFENCE: (_("you are hit"), _("Take the blow")),
        Purpose.ATTACK: (_("you miss"), _("Let it stand")),
    }.get(roll.check.purpose, (_("you fail"), _("Let it stand")))
    judged = zip(roll.check.thresholds, roll.verdicts, strict=True)
    reached = tuple(each.against.id for each, is_reached in judged if is_reached and each.against)
    is_attack = roll.check.purpose is Purpose.ATTACK
    some = _("you hit only {names}") if is_attack else _("it works only on {names}")
    parts = {
        "total": roll.total,
        "needed": rolls.needed(roll.check),
        "outcome": toned(some, Tone.ACCENT) if reached else toned(outcome, Tone.BAD),
    }
    verdict = fill(_("{total} against {needed}: {outcome}"), **parts)
    own = fill(_("{total}: {outcome}"), **parts) if roll.check.opponents else verdict
    return Setback(verdict, own, _("Spend Karma"), decline, reached)


def _karma_of(stalker: Character) -> int:
    """A sheet that lacks Karma is asked for it when it is spent."""
    sheet = stalker.sheet
    return (1 if sheet.karma is None else sheet.karma) if isinstance(sheet, Stalker) else 0


def _threshold_dial(line: str, check: Check, moved: int) -> Dial | None:
    if not check.thresholds:
        return None
    first = check.thresholds[0]
    named, start = (
        (CIRCUMSTANCES, first.circumstances) if first.against else (DIFFICULTIES, first.base)
    )
    rungs = {value - start: _(terms.RUNGS[rung]) for rung, value in named.items()}
    is_plain = first.against and not start + moved
    label = _("Threshold") if is_plain else rungs.get(moved, _("Threshold"))
    return Dial(
        key=_MOVED.of(line), value=moved, name=_("Threshold"), label=label, rungs=tuple(rungs)
    )


def _call(check: Check) -> Call:
    template = {
        Purpose.ATTACK: _("{name} attacks: {dice}"),
        Purpose.DEFENCE: _("{name} defends: {dice}"),
        Purpose.INITIATIVE: _("{name} rolls initiative: {dice}"),
    }.get(check.purpose, _("{name} rolls {dice}"))
    others = tuple(who.id for who in check.opponents)
    heading, asks = {
        Purpose.ATTACK: (_("You attack {names}"), _("Attack: {dice}")),
        Purpose.DEFENCE: (_("{names} attacks you"), _("Defend: {dice}")),
        Purpose.INITIATIVE: (_("Initiative"), "{dice}"),
    }.get(check.purpose, (rolls.traits(check), "{dice}"))
    own_dice = rolls.pool(check) if others else ""
    return Call(template, rolls.announce_check(check), own_dice, heading, others, asks)


def _label(check: Check) -> str:
    if not (check.who and check.opponents) or check.purpose is Purpose.CHECK:
        return phrases.name(check.who) if check.who else ""
    one, other = check.who, check.opponents[0]
    return (
        phrases.aimed(other, [one])
        if check.purpose is Purpose.DEFENCE
        else phrases.aimed(one, [other])
    )


def check_question(
    line: str, check: Check, rule: Callable[[Throw], CheckRoll]
) -> DiceQuestion[CheckRoll]:
    def within_reach(throw: Throw) -> CheckRoll:
        check_called(throw, check.most)
        return rule(throw)

    call = _call(check)
    dice = toned(call.dice, Tone.NAME)
    return DiceQuestion(
        key=DICE_KEY.of(line),
        line=line,
        name=check.who.name if check.who else "",
        roller=check.who.id if check.who else None,
        caption=fill(call.template, name=check.who.name, dice=dice) if check.who else dice,
        label=_label(check),
        announce=call.dice,
        call=call,
        table=(Die(None, SIDES),) * check.dice,
        rule=within_reach,
        show=show_check,
        bonus=check.bonus,
        total_means=_("The total, with the skill"),
        reasons=(*rolls.pool_reasons(check), *rolls.threshold_reasons(check)),
        extra=extra_dice(line, check.dice - check.extra, check.extra),
    )


def _first_try(
    ask: Asker, line: str, check: Check, dial: Dial | None, held: int, switches: Sequence[Switch]
) -> CheckRoll:
    key, label = _KARMA.of(line, 1), _("Karma was spent on this roll")
    is_spent = ask.setting(key, False)
    switch = Switch(key=key, hotkey="X", label=label, value=not is_spent, is_on=is_spent)
    question = check_question(line, check, partial(checks.roll_check, check))
    settings = settings_of(ask.state)
    rerolls = karma.rerolls_in_hand(held * checks.offers_karma(check, settings), settings)
    return ask.dice(
        replace(
            question,
            dial=dial,
            switches=(
                *([switch] if ask.stored(key) else []),
                *effect_switches(ask, line, check.figures),
                *switches,
            ),
            odds=lambda: CheckOdds(check, rerolls),
        )
    )


def _second_try(ask: Asker, line: str, attempt: int, first: CheckRoll) -> CheckRoll:
    """A called total does not tell which dice the player keeps, so the new one is called too."""
    check, picked = first.check, frozenset[int]()
    if first.faces:
        picked = ask(
            RethrowQuestion(
                key=_RETHROWN.of(line, attempt),
                caption=_(
                    "Karma for {name}: the ringed dice will be thrown again. "
                    "Click or type to change that."
                ).format(name=check.who.name if check.who else ""),
                player=check.who.id if check.who else None,
                faces=first.faces,
                sides=SIDES,
                plain=checks.dice_to_rethrow(first),
                best=lambda: karma.advice_for(first).rethrow,
                odds=partial(RerollOdds, first),
            )
        )
    picked = picked.intersection(range(len(first.faces)))  # A replay may have fewer dice.
    kept = checks.kept_faces(first, picked)
    template = _("Karma: keep {kept} and throw {dice}") if kept else _("Karma: throw {dice} again")
    caption = fill(
        template if first.faces else _("Karma: type the new total"),
        kept=phrases.faces(kept),
        dice=toned(phrases.dice(len(picked)), Tone.NAME),
    )
    return ask.dice(
        replace(
            check_question(line, check, partial(checks.reroll, first, picked)),
            key=DICE_KEY.of(line, attempt),
            caption=caption,
            announce=str(caption),
            call=replace(
                _call(check),
                template=join(["{name}", "{dice}"]),
                dice=str(caption),
                own_dice="",
                asks="{dice}",
            ),
            table=(*(Die(face, SIDES) for face in kept), *[Die(None, SIDES)] * len(picked)),
            needs_total=not first.faces,
            extra=None,
            odds=lambda: CheckOdds(check, kept=kept) if first.faces else None,
        )
    )
