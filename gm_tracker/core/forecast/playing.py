"""One fight, played out by drawing from the tables."""

from collections import Counter
from collections.abc import Callable, Container, Sequence
from enum import Enum, auto
from functools import cache, partial
from operator import itemgetter
from random import Random

from msgspec.structs import replace

from gm_tracker.core.conditions import UNTIL_FIGHT_ENDS, Expiry, Moment
from gm_tracker.core.fight import conditions, order, turns
from gm_tracker.core.forecast.stances import Stance, Stances
from gm_tracker.core.forecast.tables import Move, Tables
from gm_tracker.core.forecast.tactics import FREE, Cost
from gm_tracker.core.progress import Pausable
from gm_tracker.core.records import Character, Side, Slot, Turn
from gm_tracker.core.state import State

MOST_ROUNDS = 100


class Ending(Enum):
    WON = auto()
    LOST = auto()
    UNDECIDED = auto()


def fighters(state: State) -> list[Character]:
    """A hazard has no attack, and a neutral no side. One who is down may yet come round."""
    present = state.characters(state.present if state.in_fight else ())
    return [
        each
        for each in present
        if each.sheet is not None and each.side is not Side.NEUTRAL and not state.exit_of(each.id)
    ]


class Lineup:
    """This is how every playing of a fight starts."""

    def __init__(self, state: State, cast: Stances) -> None:
        self.stances = {each.id: cast.of(state, each) for each in fighters(state)}
        self.turn, self.slots = state.turn, self._of_fighters(state.order.slots)
        waiting = turns.queue(state.turn, state.order.slots, lambda member: True)
        self.still_to_act = self._of_fighters([turns.acting(state), *waiting])
        self.begun = {*turns.acting(state), *state.turn.interrupted}
        self.timed = [
            (member, each.name, each.expiry)
            for member, stance in self.stances.items()
            for each in stance.body.conditions
            if each.expiry and each.expiry != UNTIL_FIGHT_ENDS
        ]
        self.is_rolled = cache(partial(turns.needs_initiative, state, can_act=state.can_act))
        self.given = {member: order.initiative(state, member) for member in self.stances}
        """An initiative that was set before the fight stands for its first round."""
        rolling = (each for each in self.stances if order.fixed_initiative(state, each) is None)
        self.fixed = self.given | dict.fromkeys(rolling)

    def _of_fighters(self, slots: Sequence[Slot]) -> list[Slot]:
        kept = (tuple(member for member in slot if member in self.stances) for slot in slots)
        return list(filter(None, kept))


class Playing:
    def __init__(
        self, lineup: Lineup, tables: Tables, generator: Random, uses: Counter[tuple[int, Move]]
    ) -> None:
        self._lineup, self._tables, self._luck, self._uses = lineup, tables, generator.random, uses
        self.stances, self.rounds = dict(lineup.stances), 1
        self._timed, self._turn = lineup.timed, lineup.turn
        self._party: list[int] = []
        self._enemies: dict[Stance, dict[int, None]] = {}
        """Both hold those who stand. Enemies who stand alike are weighed as one target."""
        for member, stance in self.stances.items():
            self._enter(member, stance)

    def play(self) -> Pausable[Ending]:
        """The round that is under way counts as the first."""
        lineup, slots, first = self._lineup, self._lineup.slots, max(self._turn.round, 1)
        for number in range(first, first + MOST_ROUNDS):
            self.rounds, is_new = number - first + 1, number > lineup.turn.round
            if is_new:
                self._open_round(number)
            if lineup.is_rolled(number):
                slots = yield from self._ranked(slots, lineup.fixed if number > 1 else lineup.given)
            queue = slots if is_new else self._rest_of_round(slots, lineup.is_rolled(number))
            is_stirred = yield from self._play_round(queue, () if is_new else lineup.begun)
            if not (self._party and self._enemies):
                return Ending.WON if self._party else Ending.LOST
            if is_new and not (is_stirred or self._timed or (yield from self._is_in_danger())):
                break
            yield
        return Ending.UNDECIDED

    def _rest_of_round(self, slots: Sequence[Slot], is_rolled: bool) -> list[Slot]:
        owed = self._lineup.still_to_act
        if not is_rolled:
            return owed
        places = {member: at for at, slot in enumerate(slots) for member in slot}
        return sorted(owed, key=lambda slot: places[slot[0]])

    def _open_round(self, number: int) -> None:
        for member, stance in self.stances.items():
            if stance.rested is not stance:
                self._become(member, stance.rested)
        if self._timed:
            self._turn = Turn(self._turn.fight, number)
            self._end(partial(conditions.ends_with_round, self._turn, self.stances))

    def _ranked(self, slots: list[Slot], given: dict[int, int | None]) -> Pausable[list[Slot]]:
        tables, ranked = self._tables, []
        for slot in slots:
            stance, value = self.stances[slot[0]], given[slot[0]]
            table = tables.ranks.get((stance.as_roller, value))
            ranked.append(
                ((table or (yield from tables.rank(stance, value))).draw(self._luck()), slot)
            )
        ranked.sort(key=itemgetter(0), reverse=True)
        return [slot for _rank, slot in ranked]

    def _play_round(self, queue: Sequence[Slot], begun: Container[int]) -> Pausable[bool]:
        """Say whether anything could have changed."""
        stances, tables, is_stirred = self.stances, self._tables, False
        for slot in queue:
            for member in slot:
                if (stance := stances[member]) not in tables.upkeeps:
                    yield from tables.upkeep(stance)
                if (upkeep := tables.upkeeps[stance]) and member not in begun:
                    self._become(member, upkeep.draw(self._luck()))
                    is_stirred = True
            if self._timed and slot[0] not in begun:
                self._reach(slot, Moment.START)
            for member in slot:
                if not (self._party and self._enemies):
                    return True
                if stances[member].attacks:
                    is_stirred |= yield from self._attack(member)
            if self._timed:
                self._turn = replace(self._turn, acted=self._turn.acted.union(slot))
                self._reach(slot, Moment.END)
        return is_stirred

    def _attack(self, member: int) -> Pausable[bool]:
        """An enemy picks at random. The party's side takes the most urgent, if it can hurt any."""
        tables, own = self._tables, self.stances[member]
        if own.is_enemy:
            target = self._party[int(self._luck() * len(self._party))]
        else:
            known, most, target = tables.urgencies[own.as_roller], -1.0, member
            for each, alike in self._enemies.items():
                urgency = known[each] if each in known else (yield from tables.urgency(own, each))
                if urgency > most:
                    most, target = urgency, next(iter(alike))
        theirs = self.stances[target]
        choice = tables.choices[own.as_roller].get(theirs) or (
            yield from tables.choose(own, theirs)
        )
        if (move := choice.move) is None:
            return False
        self._uses[member, move] += 1
        paid, suffered = move.draw(self._luck())
        if paid != FREE:
            self._become(member, own.after(paid))
        if suffered != FREE:
            self._become(target, theirs.after(suffered))
        return True

    def _is_in_danger(self) -> Pausable[bool]:
        """Say whether an enemy has only been unlucky in its choice of targets."""
        for enemy in (each for each in self._enemies if each.attacks):
            for member in self._party:
                if (yield from self._tables.choose(enemy, self.stances[member])).move:
                    return True
        return False

    def _reach(self, slot: Slot, moment: Moment) -> None:
        self._end(partial(conditions.ends_with_turn, self._turn, self.stances, slot, [moment]))

    def _end(self, is_due: Callable[[int, Expiry], bool]) -> None:
        if ended := [each for each in self._timed if is_due(each[0], each[2])]:
            self._timed = [each for each in self._timed if each not in ended]
            for bearer, name, _until in ended:
                self._become(bearer, self.stances[bearer].after(Cost(ends=(name,))))

    def _become(self, member: int, stance: Stance) -> None:
        was, self.stances[member] = self.stances[member], stance
        if was.is_standing and was.is_enemy:
            del self._enemies[was][member]
            if not self._enemies[was]:
                del self._enemies[was]
        elif was.is_standing:
            if not stance.is_standing:
                self._party.remove(member)
            return
        self._enter(member, stance)

    def _enter(self, member: int, stance: Stance) -> None:
        if stance.is_standing and stance.is_enemy:
            self._enemies.setdefault(stance, {})[member] = None
        elif stance.is_standing:
            self._party.append(member)
