"""The odds of a damaging power on one target, in any game."""

from gm_tracker.core.dice.chances import formula_chances
from gm_tracker.core.forecast.tactics import Cost, Odds, Result, Tactics
from gm_tracker.core.game import Game
from gm_tracker.core.powers import Harms, Power, Use
from gm_tracker.core.records import Character
from gm_tracker.core.state import State
from gm_tracker.core.value import Sheet


def _harms(use: Use) -> list[Harms]:
    return [each for each in use.outcomes if isinstance(each, Harms)]


def damaging(game: Game, sheet: Sheet) -> list[tuple[Power, Use]]:
    """Those that it can pay for, and that hurt only others."""
    held = {each.name: each.current for each in game.tracks(sheet)}
    return [
        (power, use)
        for power in game.powers(sheet)
        if (use := power.use)
        and {each.on_user for each in _harms(use)} == {False}
        and all(held.get(track, 0) >= points for track, points in use.price.items())
    ]


def price(use: Use) -> Cost:
    return Cost(pays=tuple(use.price.items()))


def odds(tactics: Tactics, state: State, user: Character, target: Character, power: Power) -> Odds:
    """`user` has paid already."""
    assert power.use
    rolls = [Result(1, successes=1)]
    if power.use.roll:
        rolls = yield from tactics.power_roll(state, user, target, power)
    results = Result(1, price(power.use)).then(rolls)
    for harm in _harms(power.use):
        thrown, further = (yield from formula_chances(harm.formula)), list[Result]()
        blows = {0: [Result(1)]}
        for result in results:
            lands = harm.on_failure != (result.successes > 0)
            successes = result.successes if power.use.roll else 0
            for total, chance in thrown.items() if lands else [(0, 1)]:
                amount = harm.dealt(total, successes) if lands else 0
                if amount not in blows:
                    blows[amount] = yield from tactics.power_blow(state, user, target, harm, amount)
                further += result._replace(chance=result.chance * float(chance)).then(blows[amount])
                yield
        results = further
    return results
