"""What Requiem asks of a power: the Vitae for a Discipline, who rolls, and its damage."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from gm_tracker.core.powers import Contest, Harms, Power, PowerRoll, Use
from gm_tracker.core.records import Character
from gm_tracker.core.state import Action, Draft, in_order
from gm_tracker.core.typed.numbers import read_number
from gm_tracker.games.requiem.flows.check import line_of
from gm_tracker.games.requiem.flows.consequences import roll_and_accept
from gm_tracker.games.requiem.flows.fallen import allow_despite_state
from gm_tracker.games.requiem.flows.harm import burn
from gm_tracker.games.requiem.flows.traits import require_beast_count
from gm_tracker.games.requiem.flows.waves import PoolPrompt
from gm_tracker.games.requiem.rules import powers
from gm_tracker.games.requiem.rules.actions import Rolled, apply_damage, apply_rolls
from gm_tracker.games.requiem.rules.health import is_gone
from gm_tracker.games.requiem.rules.pools import plan_for
from gm_tracker.games.requiem.rules.sheets import (
    DOTS,
    sheet_of,
)
from gm_tracker.games.requiem.text import terms
from gm_tracker.play.flows.asker import Asker
from gm_tracker.play.flows.effects import ignored
from gm_tracker.play.flows.game_flows import PowerResult
from gm_tracker.play.questions.choices import ChoiceQuestion
from gm_tracker.play.questions.keys import Key
from gm_tracker.play.questions.options import Option
from gm_tracker.text import phrases
from gm_tracker.text.language import _

PAID = Key("paid", int)


def first_use(ask: Asker, user: Character, power: Power) -> Power:
    held = sheet_of(user).vitae

    def option(points: int) -> Option[int]:
        left = phrases.shift(terms.field("vitae"), held, held - points)
        return Option(
            _("{count} Vitae").format(count=points), points, str(left) * (0 < points <= held)
        )

    def options(text: str) -> list[Option[int]]:
        return [*map(option, [read_number(text, DOTS)] if text.strip() else range(4))]

    points = ask(
        ChoiceQuestion(key=PAID, caption=_("Vitae spent"), offer=options, option_for=option)
    )
    return replace(power, use=Use(price={"vitae": points} if points else {}))


def prepare_use(ask: Asker, user: int, use: Use) -> None:
    allow_despite_state(ask, [user])


def power_roll(
    ask: Asker, user: Character, name: str, roll: PowerRoll, targets: Sequence[int]
) -> PowerResult:
    contest, everyone = roll.contest, ask.state.characters(targets)
    off = ignored(ask, line_of(plan_for(user, roll.own)))
    plans = powers.plans(ask.state, user, roll, everyone, off)
    for plan in plans:
        require_beast_count(ask, plan.who)
    is_opposed = contest is Contest.OPPOSED
    rolled = ask.each(
        partial(roll_and_accept, ask, PoolPrompt(line_of(each), is_opposed=is_opposed), each)
        for each in plans
    )
    successes = {each.roll.roller.id: each.roll.successes for each in rolled if each.roll.roller}
    own = successes.get(user.id, powers.UNROLLED)
    spared = [each for each in targets if own <= (0 if each == user.id else successes.get(each, 0))]

    if is_opposed:
        ask.favour(*map(line_of, plans[:1] if spared else plans[1:]))

    def action(draft: Draft) -> None:
        for each in rolled:
            apply_rolls(draft, Rolled(rolls=(each,)))

    leads = {each: own - successes.get(each, 0) for each in targets} | {user.id: own}
    return PowerResult(action, len(spared) < len(targets) if targets else own > 0, spared, leads)


def prepare_harm(ask: Asker, user: Character, targets: Sequence[int]) -> Action:
    """Anyone may hurt anyone."""
    return in_order(())


def power_damage(
    ask: Asker, line: str, user: Character, victims: Sequence[int], harm: Harms, amount: int
) -> Action | None:
    who = tuple(each.who for each in ask.state.characters(victims) if not is_gone(sheet_of(each)))
    if not who:
        return None
    damaged = powers.damage(who, harm, amount)
    return burn(ask, damaged) if damaged.burn else partial(apply_damage, damaged=damaged)
