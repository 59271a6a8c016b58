"""The same blow has the same cap, refusal and loss, whatever deals it."""

from random import Random

import pytest
from msgspec.structs import replace

from gm_tracker.core.campaign import new_campaign
from gm_tracker.core.conditions import Condition
from gm_tracker.core.powers import Harms, Power, Use
from gm_tracker.core.records import Character, Side
from gm_tracker.core.value import parts_of
from gm_tracker.games.registry import GAMES
from gm_tracker.games.requiem.rules import sheets as requiem
from gm_tracker.games.vault.rules.damage import HIGH_MORALE, LOW_MORALE, Cap
from gm_tracker.games.vault.rules.sheets import Nature, Weapon
from gm_tracker.play.commands.cast import Add
from gm_tracker.play.commands.turns import SetInitiative
from gm_tracker.play.questions.choices import Picked
from gm_tracker.play.questions.dice import DiceQuestion
from tests.support import condition, creature, extra, stalker, vampire


def duel(sample, game, attacker, target, power):
    """It is the Attacker's turn."""
    gm = sample(game, new_campaign(GAMES[game], "Test"))
    for name, side, sheet in (("Attacker", Side.ALLY, attacker), ("Target", Side.ENEMY, target)):
        gm.begin(Add((Character(name=name, side=side, sheet=sheet),)))
    gm.give("Attacker", Power("Blast", use=Use(outcomes=(power,))))
    for name, initiative in (("Attacker", 30), ("Target", 1)):
        gm.begin(SetInitiative(gm.ids(name), initiative))
    return gm.next()


def vault_blow(gm, remedy, faces):
    """Let it hit, and give the refusal that it met, its caps and what it left."""
    refusal = ""
    while gm.exchange:
        question = gm.question
        if question.caption == "Not allowed":
            refusal = question.note
            gm.answer(remedy)
        elif not isinstance(question, DiceQuestion):
            gm.answer("hit")
        else:
            gm.answer(
                faces[: len(question.sides)]
                if "damage" in question.line
                else "6" * len(question.sides)
            )
    caps = set(parts_of(tuple(gm.log[-1].events), Cap))
    left = (refusal, caps, gm.sheet("Target"), gm.sheet("Attacker").masked)
    gm.session.undo()
    return left


@pytest.mark.parametrize("seed", range(40))
def test_the_vault(sample, seed):
    random = Random(seed)
    ranged, dice, masked = random.random() < 0.5, random.randint(1, 6), random.random() < 0.6
    weapon = Weapon("Claw", ranged, damage=dice)
    nature = random.choice([Nature.MORTAL, Nature.SHADOW, Nature.MINION, Nature.STALKER])
    attacker = stalker(masked=masked) if nature is Nature.STALKER else creature(nature)
    target = creature(random.choice([Nature.SHADOW, *Nature]), random.randint(1, 4), 9, defence=2)
    power = Harms(kind="dice", amount=dice, ranged=ranged)
    gm = duel(sample, "vault", replace(attacker, attacks=(weapon,)), target, power)
    gm.impose("Attacker", Condition(random.choice(LOW_MORALE + HIGH_MORALE), builtin=True))
    gm.impose("Attacker", condition("Rage", cap=random.randint(-1, 1), damage=random.randint(0, 2)))
    gm.impose("Target", condition("Shell", resistance=random.randint(-1, 2)))
    remedy = "drop" if attacker.masked and random.random() < 0.5 else "overrule"
    faces = "".join(random.choices("123456", k=8))
    by_attack = vault_blow(gm.attack("Attacker", ranged).answer("target"), remedy, faces)
    assert vault_blow(gm.volley().answer("target"), "overrule", faces)[0] == by_attack[0]
    if remedy == "overrule":  # Nobody drops a Mask in a volley.
        assert vault_blow(gm.volley().answer("target"), remedy, faces) == by_attack
    assert vault_blow(gm.deed("Attacker").answer("blast", "target"), remedy, faces) == by_attack
    assert vault_blow(gm.hurt("Target", "attacker"), remedy, faces) == by_attack
    is_forbidden = target.nature is Nature.SHADOW and (attacker.masked or nature is Nature.MORTAL)
    assert (bool(by_attack[0]), len(by_attack[1])) == (is_forbidden, 1)


def requiem_blow(gm):
    left = gm.sheet("Target")
    assert gm.exchange is None
    gm.session.undo()
    return left


@pytest.mark.parametrize("seed", range(20))
def test_requiem(sample, seed):
    random = Random(seed)
    style, points = random.choice(["weaponry", "firearms"]), random.randint(1, 4)
    armed = extra(pool=9, weapons=(requiem.Weapon("Iron", requiem.Style(style)),))
    target = random.choice([extra, vampire])(
        armour=random.randint(0, 2), ballistic=random.randint(0, 2)
    )
    gm = duel(sample, "requiem", armed, target, Harms(kind=style, amount=points))
    gm.impose("Target", condition("Vest", armour=random.randint(0, 1)))
    by_attack = requiem_blow(
        gm.attack("Attacker", style == "firearms").answer("target", "", f"={points}")
    )
    assert by_attack != target
    assert requiem_blow(gm.volley().answer("target", f"={points}")) == by_attack
    assert requiem_blow(gm.deed("Attacker").answer("blast", "target")) == by_attack
    gm.hurt("Target")
    gm.exchange.answer(gm.question.id, Picked(str(points), 3 + (style == "firearms")))
    assert requiem_blow(gm) == by_attack
