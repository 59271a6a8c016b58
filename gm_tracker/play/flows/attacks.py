"""How an attack begins in every game: its warnings, its description and its targets."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import cycle, islice

from gm_tracker.core.errors import Fault, Refusal
from gm_tracker.core.fight import effects, targets
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.targets import (
    TARGETS,
    Targets,
    Usual,
    aim_at,
    is_whole_name,
    joint_option,
    names_of_everyone,
    several,
    singly,
    usual_aim,
    with_usual_first,
)
from gm_tracker.play.questions.choices import TargetQuestion
from gm_tracker.play.questions.options import (
    Option,
    combatant_options,
    first_named,
    named,
    take_name,
)
from gm_tracker.text.effects import condition_name
from gm_tracker.text.events import overspent
from gm_tracker.text.games import words_for
from gm_tracker.text.language import _, ngettext
from gm_tracker.text.phrases import names, slot_name


def ask_targets(ask: Asker, attacker: Character, ranged: bool | None) -> Targets:
    """`c3` is one target and `c1,c2` two. The attacker's last targets come first."""
    state, name = ask.state, attacker.name
    if attacker.sheet is None:
        raise Refusal(Fault.NO_SHEET, name=name)
    title = _("{name} attacks at range") if ranged else _("{name} attacks")
    ask.set_title(title.format(name=name))
    ask.involve(attacker.id)
    _warn(ask, attacker, ranged)
    usual = usual_aim(ask, _foes(state, attacker), targets.usual_targets(state, attacker.id))
    chosen = ask(
        TargetQuestion(
            key=TARGETS,
            caption=_("Target"),
            offer=partial(several, state, partial(_one_by_one, state, attacker.id), usual),
            hint=_("Click one, or type the start of a name"),
            names=names_of_everyone(state),
        )
    )
    chosen = tuple(ask.still_up(chosen))
    targets.check_targets(state, attacker.id, chosen)
    title = _("{name} attacks {targets} at range") if ranged else _("{name} attacks {targets}")
    ask.set_title(title.format(name=name, targets=names(state.who(chosen))))
    aim_at(ask, chosen)
    return chosen


def ask_volley_targets(ask: Asker, attackers: Sequence[int]) -> dict[int, int]:
    """Give each attacker's target. A replay leaves out the attacks that can no longer be made."""
    able = ask.still_up(attackers, needs_turn=True)
    state = ask.state
    template = ngettext("{names} attacks", "{names} attack together", len(able))
    ask.set_title(template.format(names=slot_name(state.who(able))))
    ask.involve(*able)
    last = [targets.usual_targets(state, attacker)[:1] for attacker in attackers]
    foes = _foes(state, state.character(able[0]))
    usual = usual_aim(ask, foes, tuple(each[0] for each in last) if all(last) else ())
    usual = usual._replace(targets=tuple(islice(cycle(usual.targets), len(attackers))))
    chosen = ask(
        TargetQuestion(
            key=TARGETS,
            caption=_("Targets"),
            offer=partial(_one_each, state, able[0], attackers, usual),
            hint=_("Click a row for each, or one below for all"),
            names=names_of_everyone(state),
            attackers=len(attackers),
        )
    )
    aims = dict(zip(attackers, chosen, strict=True))
    up = set(ask.still_up([aims[each] for each in able]))
    aims = {each: aims[each] for each in able if aims[each] in up}
    for attacker, target in aims.items():
        targets.check_targets(state, attacker, [target])
    aim_at(ask, tuple(aims.values()))
    return aims


def _foes(state: State, attacker: Character) -> Iterator[Character]:
    for each in targets.candidates(state, attacker.id):
        if targets.is_enemy(each) != targets.is_enemy(attacker) and not state.is_out(each.id):
            yield each


def _warn(ask: Asker, attacker: Character, ranged: bool | None) -> None:
    state, name, main = ask.state, attacker.name, ask.state.game.actions[0]
    if not state.is_standing(attacker.id):
        ask.warn(_("{name} is down.").format(name=name))
    elif state.exit_of(attacker.id):
        ask.warn(_("{name} is out of the fight.").format(name=name))
    for condition in effects.turn_stoppers(state, attacker.id):
        why = condition_name(words_for(state.game), condition)
        ask.warn(_("{name} has no turn: {why}.").format(name=name, why=why))
    if state.spent(attacker.id, main):
        ask.warn(overspent(words_for(state.game), name, main))
    if words_for(state.game).prefers_range(state, attacker) and ranged is False:
        ask.warn(_("{name} usually attacks at range.").format(name=name))


def _one_by_one(state: State, attacker: int, text: str) -> list[Option[Targets]]:
    return singly(state, targets.candidates(state, attacker))


def _one_each(
    state: State, lead: int, attackers: Sequence[int], usual: Usual, text: str
) -> list[Option[Targets]]:
    everyone = targets.candidates(state, lead)
    others = combatant_options(state, (each for each in everyone if each.id not in attackers))
    typed = []
    for part in [text] if is_whole_name(text, others) else text.split(","):
        words: Sequence[str] = part.split()
        while words:
            name, words = take_name(words, others)
            typed.append(name)
    count = len(attackers)
    before = tuple(first_named(name, others).value for name in typed[:-1])
    if len(typed) <= 1:
        options = [
            Option(each.label, (each.value,) * count, each.detail)
            for each in named("".join(typed), others)
        ]
        return options if typed else with_usual_first(state, usual, options)
    first_named(typed[-1], others)
    if len(typed) != count:
        fault = Fault.TOO_MANY_TARGETS if len(typed) > count else Fault.TOO_FEW_TARGETS
        raise Refusal(fault, given=len(typed), needed=count)
    return [joint_option(state, (*before, each.value), "") for each in named(typed[-1], others)]
