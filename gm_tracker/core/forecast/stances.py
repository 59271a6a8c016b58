"""How a combatant stands at one moment of a fight. Those who stand alike share one `Stance`."""

from collections import defaultdict
from collections.abc import Hashable

from msgspec import msgpack
from msgspec.structs import replace

from gm_tracker.core.conditions import NO_TURN, Condition, Effect
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.forecast import powers
from gm_tracker.core.forecast.tactics import Cost, Tactics, Wound
from gm_tracker.core.records import Character, Order, Record, Side, Turn, key_of
from gm_tracker.core.state import State
from gm_tracker.core.value import Sheet, Value

_FIGHT = 0


class _Body(Value, frozen=True):
    is_enemy: bool
    sheet: Sheet
    conditions: tuple[Condition, ...]
    spent: dict[str, int]


class Stance:
    def __init__(self, cast: "Stances", body: _Body, kind: int) -> None:
        game, tactics, settings, sheet = cast.game, cast.tactics, cast.settings, body.sheet
        self._cast, self._kind, self.body, self.is_enemy = cast, kind, body, body.is_enemy
        self.effects = [effect for each in body.conditions for effect in each.effects]
        self.is_standing = game.can_act(sheet)
        has_turn = Effect(NO_TURN) not in self.effects and game.actions[0] not in body.spent
        self.attacks = self.is_standing and has_turn
        self.endurance = cast.endurance(sheet)
        self.powers = powers.damaging(game, sheet) if game.powers(sheet) else []
        purse = game.tracks(sheet)[1:] if any(use.price for _power, use in self.powers) else ()
        alike = (kind, body.conditions)
        self.as_roller = cast.number((alike, tactics.as_roller(sheet, settings), purse))
        self.as_target = cast.number(
            (alike, tactics.as_target(sheet, settings), *body.spent.items())
        )
        self.rested: Stance = cast.known(replace(body, spent={}), kind) if body.spent else self
        """As the next round finds it."""
        self._after: dict[Cost, Stance] = {}
        self._losses = cast.losses[alike, self.is_standing, tactics.injuries(sheet)]

    @property
    def reserve(self) -> int:
        tracks = self._cast.game.tracks(self.body.sheet)
        return sum(each.current for each in tracks if each.name == self._cast.tactics.reserve)

    def after(self, cost: Cost) -> "Stance":
        if (known := self._after.get(cost)) is None:
            known = self._after[cost] = self._cast.known(self._paid(cost), self._kind)
        return known

    def loss(self, wounds: tuple[Wound, ...]) -> int:
        if (lost := self._losses.get(wounds)) is None:
            left = self._cast.endurance(self._paid(Cost(wounds=wounds)).sheet)
            lost = self._losses[wounds] = self.endurance - left
        return lost

    def _paid(self, cost: Cost) -> _Body:
        game, settings, body = self._cast.game, self._cast.settings, self.body
        sheet, kept, spent = body.sheet, body.conditions, body.spent
        for track, points in cost.pays:
            sheet = game.recur(sheet, Effect(track, -points), settings)
        for wound in cost.wounds:
            sheet = wound(sheet, settings)
        if cost.ends:
            kept = tuple(each for each in kept if each.name not in cost.ends)
            borne = (*game.innate(sheet, settings), *kept)
            sheet = game.under(sheet, [effect for each in borne for effect in each.effects])
        for tally in cost.tallies:
            spent = {**spent, tally: spent.get(tally, 0) + 1}
        return _Body(body.is_enemy, sheet, kept, spent)


class Stances:
    """Every stance that a forecast has met."""

    def __init__(self, state: State, tactics: Tactics) -> None:
        self.game, self.tactics, self.settings = state.game, tactics, state.campaign.settings
        self._campaign = replace(state.campaign, fight=_FIGHT, regulars=())
        self._known: dict[tuple[int, bytes], Stance] = {}
        self.losses = defaultdict[Hashable, dict[tuple[Wound, ...], int]](dict)
        self._numbers: dict[Hashable, int] = {}

    def number(self, key: Hashable) -> int:
        """The tables are looked up by these, which is quicker than by what they stand for."""
        return self._numbers.setdefault(key, len(self._numbers))

    def endurance(self, sheet: Sheet) -> int:
        return self.tactics.endurance(sheet, self.settings) if self.game.can_act(sheet) else 0

    def of(self, state: State, character: Character) -> Stance:
        """Holds are left out, since nobody in a forecast contests them."""
        assert character.sheet is not None
        borne = tuple(each for each in state.conditions(character.id) if each.partner is None)
        spent = state.turn.spent.get(character.id, {})
        body = _Body(is_enemy(character), character.sheet, borne, spent)
        return self.known(body, self.number(msgpack.encode(self.game.fresh(body.sheet))))

    def known(self, body: _Body, kind: int) -> Stance:
        key = kind, msgpack.encode(body)
        if key not in self._known:
            self._known[key] = Stance(self, body, kind)
        return self._known[key]

    def alone(self, *stances: Stance) -> tuple[State, list[Character]]:
        """Give a fight of these only, to ask the rules about."""
        bodies = {member: each.body for member, each in enumerate(stances, 1)}
        characters = [
            Character(
                id=member,
                name="",
                side=Side.ENEMY if body.is_enemy else Side.ALLY,
                sheet=body.sheet,
                conditions=body.conditions,
            )
            for member, body in bodies.items()
        ]
        records: list[Record] = [self._campaign, *characters]
        records.append(Order(_FIGHT, tuple((member,) for member in bodies)))
        records.append(Turn(_FIGHT, 1, spent={n: body.spent for n, body in bodies.items()}))
        return State(self.game, {key_of(each): each for each in records}, 0, ()), characters
