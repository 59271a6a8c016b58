"""Small campaigns for tests that need no file and no window."""

from contextlib import contextmanager

import pytest
from msgspec.structs import replace

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import Condition, Effect
from gm_tracker.core.dice.throws import KnownDice
from gm_tracker.core.errors import Refusal
from gm_tracker.core.fight import conditions, order, turns
from gm_tracker.core.fight.summary import summarise
from gm_tracker.core.records import Character, Side
from gm_tracker.core.state import Draft, rehearse
from gm_tracker.core.typed.names import stem
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules.sheets import Kind, RequiemSheet
from gm_tracker.games.vault.rules.sheets import Nature, Stalker, npc, powers_of, with_powers
from gm_tracker.play.commands.base import Command
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import sample_campaign


def dice(faces):
    """`dice("4421")`, with 0 for a ten."""
    return KnownDice(tuple(int(face) or 10 for face in faces if face.isdigit()))


@contextmanager
def refused(reason):
    """The block must be refused for `reason`, and the refusal must have words."""
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.reason is reason
    assert explain(caught.value)


def stalker(**changes):
    whole = Stalker(
        dexterity=4, strength=5, resistance=4, insight=3, vitality=12, full_vitality=12,
        karma=5, full_karma=5, skills={"attack": 3, "defend": 3},
    )  # fmt: skip
    return replace(whole, **changes)


def creature(nature=Nature.MORTAL, resistance=3, vitality=4, **changes):
    return replace(npc(nature, 8, 11, 9, 4, resistance, vitality), **changes)


def extra(**changes):
    return replace(RequiemSheet(pool=5, health=7, defense=2, initiative=4), **changes)


def vampire(**changes):
    whole = RequiemSheet(
        kind=Kind.VAMPIRE, strength=2, dexterity=3, stamina=2, wits=2, resolve=2, composure=3,
        skills={"athletics": 2, "drive": 3, "firearms": 2}, vitae=6, beast_dice=2,
    )  # fmt: skip
    return replace(whole, **changes)


def condition(name, fields=None, **effects):
    """`condition("Claws", damage=2)`."""
    return Condition(name, effects=tuple(Effect(*each) for each in effects.items()), **fields or {})


def bare_vault():
    """The Vault sample's cast with no saved power or attack, and enemies whose numbers are fixed
    here, so that tuning the sample does not change what a rule's test expects."""
    draft = Draft(sample_campaign(GAMES["vault"]))
    numbers = {
        "The Tallow King": npc(Nature.UNBIDDEN, 14, 14, 14, 6, 5, 14),
        "Cultist": creature(),
    }
    for each in draft.characters(draft.present):
        sheet = replace(each.sheet, attacks=(), powers=())
        if isinstance(sheet, Stalker):
            sheet = with_powers(sheet, [replace(power, use=None) for power in powers_of(sheet)])
        elif stem(each.name) in numbers:
            sheet = replace(numbers[stem(each.name)], attributes=sheet.attributes)
        draft.put(replace(each, sheet=sheet))
    return draft


class Table:
    """A campaign in memory, with its characters known by name."""

    def __init__(self, game="vault", **settings):
        self.state = new_campaign(GAMES[game], "Test")
        campaign = self.state.campaign
        self.do(
            lambda draft: draft.put(
                replace(campaign, settings=replace(campaign.settings, **settings))
            )
        )

    def do(self, action, *arguments, **named):
        draft = rehearse(self.state, lambda draft: action(draft, *arguments, **named))
        self.state = self.state.with_writes(draft.writes(), draft.next_id)
        self.events = draft.logged
        return draft

    def add(self, name, sheet, side=Side.ENEMY, count=1):
        self.do(cast.add, Character(name=name, side=side, sheet=sheet), count)

    def __getitem__(self, name):
        return next(each for each in self.state.every(Character) if each.name == name)

    def id(self, name):
        return self[name].id

    def ids(self, names):
        return [self.id(name) for name in names]

    def sheet(self, name):
        return self[name].sheet

    def start(self, **initiatives):
        self.do(turns.begin_round, {self.id(name): value for name, value in initiatives.items()})

    def next(self, times=1):
        for _ in range(times):
            self.do(turns.next_turn)
        return self.acting

    @property
    def order(self):
        return [who.name for who in self.state.who(self.state.present)]

    @property
    def acting(self):
        return "+".join(who.name for who in self.state.who(turns.acting(self.state)))

    def initiative(self, name):
        return order.initiative(self.state, self.id(name))

    def conditions(self, name):
        return [condition.name for condition in self.state.conditions(self.id(name))]

    def impose(self, name, borne):
        self.do(conditions.impose, [self.id(name)], borne)


def scripted(action, *arguments):
    """A command that sets a test up by calling the rules. No correction can cross its step."""

    class Scripted(Command, frozen=True, tag="scripted"):
        def apply(self, draft):
            action(draft, *arguments)

    return Scripted()


def summary(session):
    """What each has dealt and taken in the fight on screen."""
    return summarise(session.state.game, session.story(session.state.fight_id))
