"""What follows a roll, on one page with the usual answers already given (R10 to R14)."""

from collections.abc import Sequence
from itertools import count, zip_longest

from msgspec.structs import replace

from gm_tracker.core.dice import Source
from gm_tracker.core.records import Side
from gm_tracker.core.state import Action, Draft
from gm_tracker.games.requiem.flows.throwing import pool_answers, throw_pool
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import consequences, pools
from gm_tracker.games.requiem.rules.consequences import Accepted, accept
from gm_tracker.games.requiem.rules.pools import Plan
from gm_tracker.games.requiem.rules.sheets import sheet_of
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.adjustments import Switch
from gm_tracker.play.flow import Asker
from gm_tracker.text.language import _
from gm_tracker.text.rich import Tone, join, toned

_BANE_KEYS = "BDGHJMPTVZ"


def roll_and_accept(ask: Asker, prompt: PoolPrompt, plan: Plan) -> Accepted:
    roll, line = throw_pool(ask, prompt, plan), prompt.line
    who = roll.roller
    if who is None or roll.source is Source.AUTOMATIC:
        return Accepted(roll)
    character, usual = ask.state.character(who.id), consequences.offered(roll)

    def tick(name: str, hotkey: str, label: str, is_usual: bool, lingers: bool = False) -> bool:
        key = f"{line}/{name}"
        is_on = ask.setting(key, is_usual)
        ask.offer(
            Switch(
                key=key,
                hotkey=hotkey,
                label=label,
                value=not is_on,
                is_on=is_on,
                line=line,
                lingers=lingers,
            )
        )
        return is_on

    accepted = Accepted(roll)
    if roll.is_critical:
        earns = usual.beat and character.side is Side.PARTY
        accepted = replace(
            accepted,
            beat=tick("beat", "Ctrl+B", _("It served the story: a Beat"), earns, True),
            regains_willpower=tick("regains", "Ctrl+W", _("Regains 1 Willpower"), False, True),
        )
    if not roll.successes:
        label = _("Dramatic failure, for a Beat")
        accepted = replace(accepted, dramatic=tick("dramatic", "X", label, False, True))
    if roll.bestial_failure:
        banes = zip_longest(sheet_of(character).banes, _BANE_KEYS, fillvalue="")
        template = _("This Bane triggers: {bane}")
        accepted = replace(
            accepted,
            loses_willpower=tick("loses", "L", _("Loses 1 Willpower"), usual.loses_willpower),
            banes=tuple(
                bane
                for bane, hotkey in banes
                if bane and tick(f"bane/{bane}", hotkey, template.format(bane=bane), False)
            ),
        )
    if not (
        consequences.calls_for_control(roll)
        and tick("controls", "O", _("Makes the control roll"), True)
    ):
        return accepted
    threat = _("If it fails: {condition}").format(
        condition=terms.condition(consequences.threat(roll))
    )
    may_lose = tick("threat", "F", threat, True)
    label = join([toned(who.name, Tone.NAME), _("Control roll")], ", ")
    control = throw_pool(
        ask, PoolPrompt(f"{line}/control", label=label), pools.control_plan(ask.state, who)
    )
    return replace(accepted, control=control, loses_control=may_lose and not control.successes)


def accepted_answers(line: str, accepted: Accepted) -> dict[str, object]:
    """Only what the roll gave occasion for. The rest takes its usual value if it now applies."""
    roll, control = accepted.roll, accepted.control
    ticks: dict[str, bool] = {"dramatic": accepted.dramatic}
    if roll.is_critical:
        ticks |= {"beat": accepted.beat, "regains": accepted.regains_willpower}
    if roll.bestial_failure:
        ticks |= {
            "loses": accepted.loses_willpower,
            **{f"bane/{bane}": True for bane in accepted.banes},
        }
    if consequences.calls_for_control(roll):
        ticks["controls"] = control is not None
    if control and not control.successes:
        ticks["threat"] = accepted.loses_control
    return {
        **pool_answers(line, roll),
        **(pool_answers(f"{line}/control", control) if control else {}),
        **{f"{line}/{name}": is_on for name, is_on in ticks.items()},
    }


def after(done: Sequence[Accepted]) -> Action:
    def action(draft: Draft) -> None:
        for each in done:
            accept(draft, each)

    return action


def roll_with_others(ask: Asker, prompt: PoolPrompt, plan: Plan) -> tuple[Accepted, ...]:
    """An action, then those that the GM sets beside it (R7), each with what the last has spent."""
    done = [roll_and_accept(ask, prompt, plan)]
    for at, other in enumerate(pools.other_actions(done[0].roll.pool.plan), 1):
        with ask.supposing(after(done)):
            done.append(roll_and_accept(ask, PoolPrompt(f"{prompt.line}+{at}"), other))
    return tuple(done)


def answers_with_others(line: str, done: Sequence[Accepted]) -> dict[str, object]:
    lines = (f"{line}+{at}" if at else line for at in count())
    return {
        key: value
        for each, accepted in zip(lines, done, strict=False)
        for key, value in accepted_answers(each, accepted).items()
    }
