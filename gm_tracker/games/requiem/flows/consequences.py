"""What follows a roll, on one page with the usual answers already given (R10 to R14)."""

from collections.abc import Sequence
from functools import partial
from itertools import zip_longest
from typing import Any

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Source
from gm_tracker.core.limits import ROUNDS
from gm_tracker.core.powers import Span
from gm_tracker.core.records import Character, Side, Who
from gm_tracker.core.state import Action, Draft, in_order
from gm_tracker.core.typed.numbers import is_number, read_number
from gm_tracker.games.requiem.flows.throwing import throw_pool
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import beast, consequences, pools, sheets
from gm_tracker.games.requiem.rules.actions import Rolled, apply_rolls
from gm_tracker.games.requiem.rules.beast import Frenzy
from gm_tracker.games.requiem.rules.consequences import Accepted, Lasting, accept
from gm_tracker.games.requiem.rules.pools import Plan, Purpose
from gm_tracker.games.requiem.rules.rolls import PoolRoll
from gm_tracker.games.requiem.rules.sheets import Urge, sheet_of
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.questions.adjustments import Switch, yes_or_no
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key, path
from gm_tracker.play.questions.options import Option, matching
from gm_tracker.text.effects import condition_name, for_rounds_text
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _
from gm_tracker.text.powers import span_name
from gm_tracker.text.rich import Tone, join, toned

_BANE_KEYS = "BDGHJMPTVZ"

_BEAT, _REGAINS, _DRAMATIC = Key("beat", bool), Key("regains", bool), Key("dramatic", bool)
_LOSES, _BANE, _CONTROLS = Key("loses", bool), Key("bane", bool), Key("controls", bool)
_THREAT, _LASTING, _FEARS = Key("threat", bool), Key("lasting", Lasting), Key("fears", bool)


def roll_and_accept(
    ask: Asker, prompt: PoolPrompt, plan: Plan, frenzy: Frenzy = Frenzy.RAGE
) -> Accepted:
    roll = throw_pool(ask, prompt, plan)
    if roll.roller is None or roll.source is Source.AUTOMATIC:
        return Accepted(roll)
    return _Aftermath(ask, prompt.line, roll, ask.state.character(roll.roller.id), frenzy).settle()


class _Aftermath:
    """After a Bestial result it is a list, on the control roll's page. Otherwise it is offers."""

    def __init__(
        self, ask: Asker, line: str, roll: PoolRoll, roller: Character, frenzy: Frenzy
    ) -> None:
        self._ask, self._line, self._roll, self._roller = ask, line, roll, roller
        self._sheet, self._is_bestial = sheet_of(roller), consequences.calls_for_control(roll)
        self._lasting = ask.setting(_LASTING.of(line), Lasting(frenzy=frenzy))

    def _tick(self, key: Key[bool], hotkey: str, label: str, is_usual: bool, **more: Any) -> bool:
        is_threat, key = key is _THREAT, key.of(self._line)
        answer = yes_or_no(self._ask.setting(key, is_usual)) * (self._is_bestial or is_threat)
        return self._ask.tick(self._line, key, hotkey, label, is_usual, answer=answer, **more)

    def settle(self) -> Accepted:
        if self._roll.pool.plan.purpose is Purpose.CONTROL:
            loses = not self._roll.successes and self._threaten(outlasts_step=True)
            return Accepted(
                self._roll, loses_control=loses, lasting=self._lasting if loses else None
            )
        accepted = self._with_banes() if self._roll.bestial_failure else Accepted(self._roll)
        accepted = self._with_beats(accepted)
        return self._with_control(accepted) if self._is_bestial else accepted

    def _with_banes(self) -> Accepted:
        usual = consequences.offered(self._roll).loses_willpower
        loses = self._tick(_LOSES, "L", _("Loses 1 Willpower"), usual)
        template = _("This Bane triggers: {bane}")
        banes = (
            bane
            for bane, hotkey in zip_longest(self._sheet.banes, _BANE_KEYS, fillvalue="")
            if bane and self._tick(_BANE.of(bane), hotkey, template.format(bane=bane), False)
        )
        return Accepted(self._roll, loses_willpower=loses, banes=tuple(banes))

    def _with_beats(self, accepted: Accepted) -> Accepted:
        is_party = self._roller.side is Side.PARTY
        is_attack = self._roll.pool.plan.purpose is Purpose.ATTACK
        # A volley would otherwise list these for each of its enemies.
        named = "" if is_attack and self._roller.side is Side.ENEMY else self._roller.name
        tick = partial(self._tick, outlasts_step=True, about=named)
        if self._roll.is_critical:
            earns = consequences.offered(self._roll).beat and is_party
            return replace(
                accepted,
                beat=tick(_BEAT, "Ctrl+B", _("It served the story: a Beat"), earns),
                regains_willpower=tick(_REGAINS, "Ctrl+W", _("Regains 1 Willpower"), False),
            )
        if self._roll.successes:
            return accepted
        label = _("Dramatic failure, for a Beat")
        return replace(accepted, dramatic=tick(_DRAMATIC, "X", label, False, is_players=True))

    def _with_control(self, accepted: Accepted) -> Accepted:
        ask, who = self._ask, self._roller.who
        reminder = (
            _("Bestial critical: {name} succeeds, but the Beast goes too far.")
            if self._roll.bestial_critical
            else _("Bestial failure: for {name}, it is a critical failure too.")
        )
        ask.warn(reminder.format(name=who.name))
        if has_lost := beast.has_lost_control(ask.state, who.id):
            ask.progress.wants_approval = True
            ask.warn(_("{name} has lost control already.").format(name=who.name))
        label = _("Makes the control roll")
        is_made = ask.tick(self._line, _CONTROLS.of(self._line), "O", label, not has_lost)
        may_lose = is_made and self._threaten()
        if accepted.banes and not may_lose:
            self._offer_lasting(_("How long"))
        control = self._control_roll(accepted) if is_made else None
        loses = may_lose and control is not None and not control.successes
        lasting = self._lasting if loses or accepted.banes else None
        return replace(accepted, control=control, loses_control=loses, lasting=lasting)

    def _control_roll(self, accepted: Accepted) -> PoolRoll:
        ask, who = self._ask, self._roller.who
        why = (
            _("Your Bestial critical calls for it. If it fails, you risk this: {condition}.")
            if self._roll.bestial_critical
            else _("Your Bestial failure calls for it. If it fails, you risk this: {condition}.")
        )
        prompt = PoolPrompt(
            path(self._line, "control"),
            label=join([toned(who.name, Tone.NAME), _("Control roll")], ", "),
            willpower_key="Ctrl+O",
            why=why.format(condition=self._threat(self._lasting.frenzy)),
        )
        # Willpower for it must be left after what the roll itself has cost.
        with ask.supposing(after([accepted])):
            return throw_pool(ask, prompt, pools.control_plan(ask.state, who))

    def _threat(self, frenzy: Frenzy) -> str:
        return condition_name(words_for(self._ask.state.game), beast.threat(self._sheet, frenzy))

    def _threaten(self, outlasts_step: bool = False) -> bool:
        label = _("If it fails: {condition}").format(condition=self._threat(self._lasting.frenzy))
        if self._lasting.span is not Span.SCENE:
            label = join([label, self._span(self._lasting)])
        may_lose = self._tick(_THREAT, "F", label, True, outlasts_step=outlasts_step)
        if may_lose:
            has_kinds = sheets.urge(self._sheet) is not Urge.TRAUMA
            caption = _("How long, and of what kind") if has_kinds else _("How long")
            kinds = tuple(Frenzy) * has_kinds
            self._offer_lasting(caption, kinds, outlasts_step)
        return may_lose

    @staticmethod
    def _span(lasting: Lasting) -> str:
        is_counted = lasting.span is Span.ROUNDS
        return for_rounds_text(lasting.rounds) if is_counted else span_name(lasting.span)

    def _offer_lasting(
        self, caption: str, kinds: Sequence[Frenzy] = (), outlasts_step: bool = False
    ) -> None:
        """B9, B11: one key offers every other way for the Banes and the Frenzy to apply."""
        now, key = self._lasting, _LASTING.of(self._line)

        def spanning(span: Span, rounds: int = 1) -> Option[Lasting]:
            lasting = replace(now, span=span, rounds=rounds)
            return Option(self._span(lasting), lasting)

        def options(text: str) -> list[Option[Lasting]]:
            if is_number(text):
                return [spanning(Span.ROUNDS, read_number(text, ROUNDS))]
            known = [spanning(each) for each in (Span.SCENE, Span.ROUNDS, Span.REMOVED)]
            if kinds:
                keeps, ignores = _("Frenzy keeps the wound penalty"), _("Frenzy ignores wounds")
                other = replace(now, ignores_wounds=not now.ignores_wounds)
                known += [Option(self._threat(each), replace(now, frenzy=each)) for each in kinds]
                known.append(Option(keeps if now.ignores_wounds else ignores, other))
            return matching(text, known)

        hint = _("A number of rounds")
        self._ask.offer(
            Switch(
                key=key,
                hotkey="Q",
                label=caption if kinds else self._span(now),
                choice=ChoiceQuestion(key=key, caption=caption, offer=options, hint=hint, rows=7),
                line=self._line,
                outlasts_step=outlasts_step,
            )
        )


def with_fear(ask: Asker, line: str, burning: Action, burnt: Sequence[Who]) -> Action:
    """B11: each vampire that fire or sunlight leaves standing is offered the control roll."""

    def control(who: Who) -> Rolled | None:
        label = _("{name} makes the control roll, against fear").format(name=who.name)
        if not ask.tick(line, _FEARS.of(line, who.id), "O", label, False, True, interrupts=True):
            return None
        prompt = PoolPrompt(path("fear", who.id, line), why=_("You are burning."))
        plan = pools.control_plan(ask.state, who)
        return Rolled(rolls=(roll_and_accept(ask, prompt, plan, Frenzy.FEAR),))

    if not burnt:
        return burning
    with ask.supposing(burning):
        rolls = {who: control(who) for who in burnt if beast.may_panic(ask.state, who.id)}
    done: list[Action] = [
        burning,
        *(partial(apply_rolls, rolled=each) for each in rolls.values() if each),
    ]
    if unrolled := tuple(who for who, rolled in rolls.items() if not rolled):
        done.append(lambda draft: draft.log(beast.MayPanic(unrolled)))
    return in_order(done)


def after(done: Sequence[Accepted]) -> Action:
    def action(draft: Draft) -> None:
        for each in done:
            accept(draft, each)

    return action


def roll_with_others(ask: Asker, prompt: PoolPrompt, plan: Plan) -> tuple[Accepted, ...]:
    """An action, then those that the GM sets beside it (R7), each with what the last has spent."""
    done = [roll_and_accept(ask, prompt, plan)]
    for at, other in enumerate(pools.other_actions(ask.state, done[0].roll.pool.plan), 1):
        with ask.supposing(after(done)):
            done.append(roll_and_accept(ask, PoolPrompt(path("beside", at, prompt.line)), other))
    return tuple(done)
