"""Asking for the dice of one pool, a wave at a time (R1 to R7)."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Called, KnownDice, Source, Throw
from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.state import State, rehearse
from gm_tracker.games.requiem.flows.modifiers import PLAN, modifiers
from gm_tracker.games.requiem.flows.odds import odds_of
from gm_tracker.games.requiem.flows.shown import dice_of, show_roll
from gm_tracker.games.requiem.rules import pools, rolls
from gm_tracker.games.requiem.rules.consequences import pay_for
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import Lot, PoolRoll
from gm_tracker.games.requiem.text import rolls as words
from gm_tracker.games.requiem.text.events import tell
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import effect_switches
from gm_tracker.play.questions.adjustments import EXTRA, Dial, Switch
from gm_tracker.play.questions.dice import DICE_KEY, Call, DiceQuestion, Landed
from gm_tracker.play.questions.keys import Key
from gm_tracker.text.language import _
from gm_tracker.text.phrases import signed
from gm_tracker.text.rich import Tone, fill, join, toned

Extras = Callable[[Plan], Iterable[Switch]]

DIFFICULTY, SHOWED = Key("difficulty", int), Key("showed", bool)


class PoolPrompt(NamedTuple):
    """How a roll is put to the GM."""

    line: str
    extras: Extras = lambda plan: ()
    """More switches for before the throw."""
    label: str = ""
    note: str = ""
    """Said in place of the pool's size."""
    willpower_key: str = "W"
    targets: tuple[int, ...] = ()
    why: str = ""
    """Its player is told this."""
    is_opposed: bool = False
    """One success is then not enough, so the odds of one would mislead."""


class Waves:
    def __init__(self, ask: Asker, prompt: PoolPrompt, first: PoolRoll) -> None:
        self._ask, self._prompt, self.first = ask, prompt, first

    def throw(self, roll: PoolRoll, switches: Sequence[Switch]) -> PoolRoll:
        if not roll.owed:
            self._ask.revise(self._prompt.line, roll)
        while roll.owed:
            question, before = self._question(roll), roll
            roll = self._ask.dice(
                self._planned(question)
                if roll is self.first
                else replace(question, switches=(*switches, _NOT_YET))
            )
            self._store_by_lot(before, question.key)
            switches = ()
        return roll

    def _key(self, roll: PoolRoll, lot: Lot) -> Key[Landed]:
        """Dice are stored by what they were for, so in a replay a Beast die stays one."""
        sort = (lot.origin, lot.why, "beast" if lot.beast else "plain")
        count = roll.vitae_after if lot.origin is rolls.Origin.VITAE else 0
        return DICE_KEY.of(self._prompt.line, *sort, count, rolls.lots_like(roll, lot))

    def _store_by_lot(self, before: PoolRoll, key: Key[Landed]) -> None:
        """One answer may hold all the lots of a wave."""
        landed: Landed | None = self._ask.progress.answers.get(key)
        faces = landed.faces if landed else ()
        for each in before.owed:
            if landed and faces:
                self._ask.record(
                    self._key(before, each.lot), Landed(faces[: each.count], landed.source)
                )
            faces = faces[each.count :]

    def _stored_wave(self, roll: PoolRoll) -> Landed | None:
        """For a correction, give what the lots that are owed showed before."""
        wave: Landed | None = None
        for each in roll.owed:
            stored = self._ask.stored(self._key(roll, each.lot))
            if not (stored and stored.faces):
                break
            lot = Landed(stored.faces[: each.count], stored.source)
            wave = wave.followed_by(lot) if wave else lot
            if len(lot.faces) < each.count:
                break
        return wave

    def _with_stored_waves(self, roll: PoolRoll) -> PoolRoll:
        """A correction comes to this if the waves that are still owed are left as they fell."""
        with suppress(Refusal):
            while roll.owed and (landed := self._stored_wave(roll)):
                roll = rolls.throw_wave(roll, KnownDice(landed.faces, landed.source))
        return roll

    def _question(self, roll: PoolRoll) -> DiceQuestion[PoolRoll]:
        state, line, plan = self._ask.state, self._prompt.line, roll.pool.plan
        showed = self._ask.setting(SHOWED.of(line), False)
        # A replay asks a lot at a time, since any of them may have grown or shrunk.
        asked = replace(roll, owed=roll.owed[:1]) if self._ask.is_replay else roll

        def rule(throw: Throw) -> PoolRoll:
            if isinstance(throw, Called):
                rolls.check_called(roll, throw.total)
                return rolls.call(roll, throw.total, showed)
            assert isinstance(throw, KnownDice)
            if throw.source is Source.AUTOMATIC and roll is self.first:
                return rolls.automatic(roll.pool)
            if roll.source is Source.CALLED:
                raise Refusal(Fault.TOTAL_NEEDED)
            return rolls.throw_wave(roll, throw)

        name = plan.who.name if plan.who else ""
        is_plain_control = plan.purpose is Purpose.CONTROL and len(roll.pool.parts) == 1
        return DiceQuestion(
            key=self._key(roll, roll.owed[0].lot),
            line=line,
            name=name,
            roller=plan.who.id if plan.who else None,
            caption=join([_heading(roll), self._prompt.label if plan.repeats else ""]),
            label=self._prompt.label or toned(name, Tone.NAME),
            announce=self._prompt.note or words.size(roll.pool),
            call=replace(_call(roll, self._prompt.targets), why=self._prompt.why),
            table=dice_of(asked),
            basis=(roll.pool.dice,),
            rule=rule,
            show=lambda thrown: show_roll(self._with_stored_waves(thrown)),
            default=None if self._ask.is_replay else self._stored_wave(roll),
            total_means=_("The successes of the whole roll"),
            needs_total=roll.source is Source.CALLED,
            in_waves=True,
            asking=words.ask_for_all(asked.owed, roll.pool.urge),
            counted=partial(words.dice_of_lot, roll.owed[0].lot, roll.pool.urge),
            sum_lines=() if is_plain_control else tuple(words.sum_lines(roll.pool)),
            reasons=tuple(words.effect_reasons(plan.figures, plan.who)),
            notes=_warnings(state, roll),
            odds=None if self._prompt.is_opposed else lambda: odds_of(state, self.first, roll),
        )

    def _planned(self, question: DiceQuestion[PoolRoll]) -> DiceQuestion[PoolRoll]:
        """Until the first dice land, the pool can be changed."""
        line, pool = self._prompt.line, self.first.pool
        plan = pool.plan
        switches = [
            *modifiers(self._ask.state, PLAN.of(line), plan, self._prompt.willpower_key),
            *self._prompt.extras(plan),
        ]
        switches += effect_switches(self._ask, line, pool.figures)
        if plan.purpose is Purpose.ACTION:
            successes = words.successes(rolls.automatic(pool).successes)
            label = _("Automatic: {successes}").format(successes=successes)
            switches.append(
                Switch(
                    key=question.key, hotkey="U", label=label, value=Landed((), Source.AUTOMATIC)
                )
            )
        label = _("Difficulty {change}").format(change=signed(plan.difficulty))
        label = join([label, _difficulty_names().get(plan.difficulty, "")])
        return replace(
            question,
            switches=tuple(switches),
            dial=Dial(
                key=DIFFICULTY.of(line),
                value=plan.difficulty,
                name=_("Difficulty"),
                label=label,
                rungs=pools.NAMED_DIFFICULTIES,
            ),
            extra=Dial(key=EXTRA.of(line), value=plan.extra, name=_("Dice")),
        )


_NOT_YET = Switch(key=PLAN, hotkey="W", label="", refusal=Refusal(RequiemFault.WILLPOWER_LATER))


def _difficulty_names() -> dict[int, str]:
    worst, hard, _plain, easiest = pools.NAMED_DIFFICULTIES
    return {worst: _("the worst"), hard: _("hard"), easiest: _("the easiest")}


def _call(roll: PoolRoll, targets: tuple[int, ...]) -> Call:
    heading = _("You attack {names}") if targets else words.what(roll.pool.plan)
    if roll.dice:
        owed = words.ask_for_all(roll.owed, roll.pool.urge)
        return Call(_("{name}: {dice}"), owed, "", heading, targets)
    return Call(_("{name} rolls {dice}"), words.announce(roll.pool), "", heading, targets)


def _heading(roll: PoolRoll) -> str:
    pool, plan = roll.pool, roll.pool.plan
    announce = toned(words.announce(pool), Tone.ACCENT if pool.is_chance else Tone.NAME)
    if plan.who is None:
        return announce
    if plan.purpose in (Purpose.ACTION, Purpose.ATTACK) and not plan.alongside:
        return fill(_("{name}: {what}"), name=plan.who.name, what=announce)
    return fill(
        _("{name}, {roll}: {what}"), name=plan.who.name, roll=words.what(plan), what=announce
    )


def _warnings(state: State, roll: PoolRoll) -> tuple[str, ...]:
    plan = roll.pool.plan
    lines: list[str] = [
        _("At the same time, {what}: {dice}").format(
            what=words.what(other), dice=words.announce(pools.build_pool(state, other))
        )
        for other in pools.other_actions(state, plan)
    ]
    if roll.pool.is_chance and plan.purpose in (Purpose.ACTION, Purpose.ATTACK):
        lines.append(toned(_("A chance die needs a serious motive."), Tone.ACCENT))
    if pools.is_unusual(plan.difficulty - plan.range - plan.concealment):
        lines.append(toned(_("A difficulty past 5 either way is unusual."), Tone.ACCENT))
    if plan.intensity and not pools.may_be_physical(plan):
        lines.append(toned(_("Physical Intensity is meant for physical rolls."), Tone.ACCENT))
    paid = rehearse(state, partial(pay_for, roll=roll))
    return (*lines, *(tell(event).headline for event in paid.logged))
