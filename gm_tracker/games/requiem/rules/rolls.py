"""Throwing a pool, wave by wave, and judging it (R1, R2, R5, R6, R8, R10 to R13)."""

from collections import Counter
from enum import StrEnum

from msgspec.structs import replace

from gm_tracker.core.dice.throws import Called, Dice, KnownDice, Source, Throw, check_count
from gm_tracker.core.errors import Refusal
from gm_tracker.core.log.events import Event, Roll
from gm_tracker.core.records import Who
from gm_tracker.core.value import Value
from gm_tracker.games.requiem.rules.errors import RequiemFault
from gm_tracker.games.requiem.rules.pools import WILLPOWER_DICE, Pool

SIDES = 10
TARGET = 8
CRITICAL = 5  # R10
_DICE_PER_AUTOMATIC_SUCCESS = 3  # R5
# Fair dice pass this less than once in 10^23 rolls, even a hundred of them at 8-again.
_MOST_WAVES = 50
_CALLED_PER_DIE = 3


class Origin(StrEnum):
    POOL = "pool"
    WILLPOWER = "willpower"
    VITAE = "vitae"


class Why(StrEnum):
    FIRST = "first"
    ROTE = "rote"
    AGAIN = "again"


class Lot(Value, frozen=True):
    """Dice of one sort, thrown together."""

    why: Why
    beast: bool
    origin: Origin
    wave: int


class Die(Value, frozen=True):
    face: int
    lot: Lot
    rethrown: bool = False


class Owed(Value, frozen=True):
    lot: Lot
    count: int


class Activation(Value, frozen=True):
    """A physical Discipline that the Beast spent Vitae on, and what it added to that roll."""

    discipline: str
    dice: int
    damage: int


Spend = Activation | int | None
"""After the throw. Willpower is None, and a number is the dice that 1 Vitae adds."""


class PoolRoll(Roll, frozen=True, kw_only=True, tag="pool_roll"):
    pool: Pool
    dice: tuple[Die, ...] = ()
    owed: tuple[Owed, ...] = ()
    """Dice still to be thrown. The verdict is final once there are none."""
    successes: int = 0
    critical_failure: bool = False
    bestial_critical: bool = False
    bestial_failure: bool = False
    willpower_after: bool = False
    activations: tuple[Activation, ...] = ()
    vitae_after: int = 0

    @property
    def roller(self) -> Who | None:
        return self.pool.plan.who

    @property
    def is_critical(self) -> bool:
        return self.successes >= CRITICAL

    def is_part_of(self, later: Event) -> bool:
        if not (self.owed and isinstance(later, PoolRoll) and later.pool == self.pool):
            return False
        return later.source is Source.CALLED or later.faces[: len(self.faces)] == self.faces

    @property
    def tries(self) -> int:
        return self.willpower_after + self.vitae_after

    @property
    def attempt(self) -> Pool:
        return self.pool


def begin(pool: Pool) -> PoolRoll:
    check_count(pool.dice)
    counts = {False: pool.dice - pool.beast, True: pool.beast}
    owed = tuple(Owed(Lot(Why.FIRST, beast, Origin.POOL, 0), n) for beast, n in counts.items() if n)
    return PoolRoll(faces=(), source=Source.TYPED, pool=pool, owed=owed)


def throw_next(roll: PoolRoll, dice: Dice) -> PoolRoll:
    """Throw the next lot that is owed: ordinary dice before Beast dice in every wave."""
    (next_up, *rest) = roll.owed
    faces = dice.throw(next_up.count, SIDES)
    thrown = replace(
        roll,
        faces=roll.faces + faces,
        source=roll.source.mixed_with(dice.source) if roll.dice else dice.source,
        dice=roll.dice + tuple(Die(face, next_up.lot) for face in faces),
        owed=tuple(rest),
    )
    return _judged(thrown if rest else _with_rethrows(thrown))


def throw_all(roll: PoolRoll, dice: Dice) -> PoolRoll:
    while roll.owed:
        roll = throw_next(roll, dice)
    return roll


def throw_wave(roll: PoolRoll, dice: KnownDice) -> PoolRoll:
    """The first lot that is owed, and as many of the others as there are faces for."""
    start = len(roll.faces)
    for _lot in roll.owed:
        roll = throw_next(roll, dice)
        if len(roll.faces) - start >= len(dice.faces):
            break
    return roll


def check_called(roll: PoolRoll, successes: int) -> None:
    """Rethrows set no limit, but a count like this is faces typed after the `=`."""
    if successes > _CALLED_PER_DIE * (roll.pool.dice + WILLPOWER_DICE):
        raise Refusal(RequiemFault.TOO_MANY_SUCCESSES, total=successes)


def roll_pool(pool: Pool, throw: Throw) -> PoolRoll:
    return (
        call(begin(pool), throw.total)
        if isinstance(throw, Called)
        else throw_all(begin(pool), throw)
    )


def _is_chance_die(pool: Pool, die: Die) -> bool:
    return pool.is_chance and die.lot.origin is Origin.POOL


def succeeds(pool: Pool, die: Die) -> bool:
    """R1 and R6. The target never moves."""
    return die.face >= (pool.chance_on if _is_chance_die(pool, die) else TARGET)


def _is_owed_rote(pool: Pool, die: Die) -> bool:
    """R2: each failed die once, but never a chance die's 1."""
    is_final = _is_chance_die(pool, die) and die.face == 1
    return pool.plan.rote and die.lot.why is Why.FIRST and not (succeeds(pool, die) or is_final)


def _is_owed_again(pool: Pool, die: Die) -> bool:
    return die.face >= pool.plan.again and not _is_chance_die(pool, die)  # R2, R6


def _with_rethrows(roll: PoolRoll) -> PoolRoll:
    wave = roll.dice[-1].lot.wave + 1
    for why, is_owed in ((Why.ROTE, _is_owed_rote), (Why.AGAIN, _is_owed_again)):
        due = [not die.rethrown and is_owed(roll.pool, die) for die in roll.dice]
        if not any(due):
            continue
        if wave > _MOST_WAVES:
            raise Refusal(RequiemFault.ENDLESS, waves=_MOST_WAVES)
        pairs = list(zip(roll.dice, due, strict=True))
        lots = Counter(replace(die.lot, why=why, wave=wave) for die, is_due in pairs if is_due)
        return replace(
            roll,
            dice=tuple(replace(die, rethrown=True) if is_due else die for die, is_due in pairs),
            owed=tuple(Owed(lot, lots[lot]) for lot in sorted(lots, key=lambda lot: lot.beast)),
        )
    return roll


def _judged(roll: PoolRoll) -> PoolRoll:
    pool = roll.pool
    successes = sum(succeeds(pool, die) for die in roll.dice)
    # R8, R11: dice that Willpower or the Beast's own Vitae added do not undo it.
    tens = [die for die in roll.dice if die.face == SIDES]
    deciding = [die for die in tens if die.lot.origin is Origin.POOL]
    bestial_critical = bool(deciding) and all(die.lot.beast for die in deciding)
    # R12, R13: a 1 that rote replaced is ignored.
    ones = [die for die in roll.dice if die.face == 1 and not die.rethrown]
    is_single = sum(die.lot.why is Why.FIRST for die in roll.dice) == 1
    return replace(
        roll,
        successes=successes + (len(tens) if bestial_critical else 0),
        bestial_critical=bestial_critical,
        critical_failure=is_single and not successes and bool(ones),
        bestial_failure=not successes and any(die.lot.beast for die in ones),
    )


def is_sound(roll: PoolRoll) -> bool:
    """Whether its dice are all in, and give its verdict."""
    return not roll.owed and (not roll.dice or _judged(roll) == roll)


def is_single_die(roll: PoolRoll) -> bool:
    return roll.pool.dice == 1 and not roll.willpower_after and not roll.vitae_after


def call(roll: PoolRoll, successes: int, shows_it: bool = False) -> PoolRoll:
    """Successes that a player counted. `shows_it` is whether the dice showed the 0 or the 1
    that makes the roll Bestial, or a lone die a critical failure."""
    beast = shows_it and roll.pool.beast > 0
    return replace(
        roll,
        faces=(),
        dice=(),
        owed=(),
        source=Source.CALLED,
        successes=successes,
        bestial_critical=successes > 0
        and (beast or (roll.bestial_critical and (roll.vitae_after > 0 or roll.willpower_after))),
        bestial_failure=beast and not successes,
        critical_failure=shows_it and not successes and is_single_die(roll),
    )


def automatic(pool: Pool) -> PoolRoll:
    """R5: one success for every three full dice."""
    successes = max(pool.total, 0) // _DICE_PER_AUTOMATIC_SUCCESS
    return PoolRoll(faces=(), source=Source.AUTOMATIC, pool=pool, successes=successes)


def _with_more(roll: PoolRoll, origin: Origin, count: int) -> PoolRoll:
    wave = roll.dice[-1].lot.wave + 1 if roll.dice else 1
    return replace(roll, owed=(Owed(Lot(Why.FIRST, False, origin, wave), count),) if count else ())


def add_willpower(roll: PoolRoll) -> PoolRoll:
    """R8: three ordinary dice join those on the table, once in a roll."""
    if roll.source is Source.AUTOMATIC:
        raise Refusal(RequiemFault.WILLPOWER_NOT_ALLOWED)
    if roll.willpower_after or roll.pool.plan.willpower:
        raise Refusal(RequiemFault.WILLPOWER_USED)
    return _with_more(replace(roll, willpower_after=True), Origin.WILLPOWER, WILLPOWER_DICE)


def add_vitae(roll: PoolRoll, dice: int) -> PoolRoll:
    """R11: the Beast spends one Vitae, which may add dice."""
    return _with_more(replace(roll, vitae_after=roll.vitae_after + 1), Origin.VITAE, dice)


def with_spend(roll: PoolRoll, spend: Spend) -> PoolRoll:
    if isinstance(spend, Activation):
        return add_vitae(replace(roll, activations=(*roll.activations, spend)), spend.dice)
    return add_willpower(roll) if spend is None else add_vitae(roll, spend)


def margin(roll: PoolRoll, opposing: PoolRoll) -> int:
    """R10: more successes win, and a lead of five settles most contests."""
    return roll.successes - opposing.successes


def lots_like(roll: PoolRoll, like: Lot) -> int:
    """Count the lots of this sort that have been thrown, whatever their waves."""
    return len({die.lot for die in roll.dice if replace(die.lot, wave=like.wave) == like})
