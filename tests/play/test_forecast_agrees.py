"""The forecast draws from tables. Its figures must be those of fights that are really played."""

import os
from collections import deque
from random import Random
from statistics import fmean, stdev

import pytest

from gm_tracker.core.conditions import Condition
from gm_tracker.core.dice.formulas import Term
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.fight import conditions, turns
from gm_tracker.core.fight.targets import is_enemy
from gm_tracker.core.forecast.forecast import Forecast
from gm_tracker.core.forecast.playing import Ending, fighters
from gm_tracker.core.forecast.stances import Stances
from gm_tracker.core.forecast.tables import Tables
from gm_tracker.core.powers import Contest, Harms, Power, PowerRoll, Use
from gm_tracker.core.progress import finish
from gm_tracker.core.records import Side
from gm_tracker.games.registry import PACKAGES
from gm_tracker.games.requiem.rules import health
from gm_tracker.games.requiem.rules import sheets as requiem
from gm_tracker.games.vault.rules.sheets import Nature, Weapon
from gm_tracker.play.commands.rolls import DoDeed, MakeAttack
from gm_tracker.play.commands.turns import MarkAction
from gm_tracker.play.questions.dice import DiceQuestion
from tests.support import Table, condition, creature, extra, stalker, vampire

FIGHTS = 60 * int(os.environ.get("GM_TRACKER_RUNS", "1"))


def vault_with_a_power():
    roll = PowerRoll(Contest.TRAIT, ("dexterity",), ("defence",))
    bolt = Use(price={"karma": 1}, roll=roll, outcomes=(Harms(kind="dice", amount=9),))
    table = Table()
    hero = stalker(vitality=5, karma=3, powers=(Power("Bolt", use=bolt),))
    table.add("Ash", hero, Side.PARTY)
    table.add("Wick", creature(Nature.MINION, 4, 5, damage=5, attack=13))
    table.add("Rat", creature(vitality=3, damage=3))
    return table


def vault_under_effects():
    table = Table(karma_once=False)
    table.add("Ash", stalker(vitality=6, karma=2), Side.PARTY)
    table.add("Rival", stalker(vitality=6, karma=0, skills={"attack": 5, "defend": 1}))
    table.start(Ash=9, Rival=12)
    brief = {"expiry": conditions.for_rounds(table.state, 1)}
    table.impose("Rival", condition("Stunned", brief, no_turn=0))
    table.impose("Rival", condition("Braced", {"is_for_one_roll": True}, defence=9))
    table.impose("Ash", condition("Bleeding", vitality=-1))
    table.impose("Ash", Condition("Claws", attack=Weapon("Claws", damage=9), **brief))
    return table


def requiem_outnumbered():
    knife = requiem.Weapon("Knife", requiem.Style.WEAPONRY, 2)
    torch = requiem.Weapon("Torch", requiem.Style.WEAPONRY, 1, is_fire=True)
    table = Table("requiem")
    skills = {"weaponry": 3, "athletics": 1}
    table.add("Ash", vampire(weapons=(knife,), skills=skills, armour=1, bashing=3), Side.PARTY)
    table.add("Thug", extra(health=4, full_willpower=1, weapons=(torch,)), count=2)
    return table


def requiem_with_a_power():
    roll = PowerRoll(Contest.OPPOSED, ("dexterity", "drive"), ("stamina",))
    harm = Harms(kind="bashing", amount=0, dice=(Term(1, 4),), adds_successes=True)
    crush = Power("Crush", use=Use(price={"vitae": 1}, roll=roll, outcomes=(harm,)))
    gun = requiem.Weapon("Gun", requiem.Style.FIREARMS, 2)
    table = Table("requiem")
    table.add("Ash", vampire(vitae=2, powers=(crush,), lethal=2, willpower=2), Side.PARTY)
    table.add("Thug", extra(health=5, pool=6, full_willpower=0, weapons=(gun,)))
    return table


class Player:
    """It plays by the forecast's tactics, through the commands that a GM would use."""

    def __init__(self, gm):
        self.gm, self.random, state = gm, Random(1), gm.session.state
        gm.session.dice = RandomDice(self.random)
        self.tactics = PACKAGES[state.game.id].tactics()
        self.cast = Stances(state, self.tactics)
        self.tables = Tables(self.cast, list(map(self.stance, self.standing(False))))

    def stance(self, character):
        return self.cast.of(self.gm.session.state, character)

    def standing(self, of_enemies):
        state = self.gm.session.state
        return [e for e in fighters(state) if is_enemy(e) == of_enemies and state.can_act(e.id)]

    def play(self):
        gm, first = self.gm, max(self.gm.session.state.round, 1)
        while self.standing(True) and self.standing(False):
            state = gm.session.state
            actor = turns.actor(state)
            if actor and self.stance(state.character(actor)).attacks:
                self.take_turn(state.character(actor))
            else:
                gm.next()
                self.throw_all()
        return bool(self.standing(False)), gm.session.state.round - first + 1

    def take_turn(self, actor):
        gm, own, foes = self.gm, self.stance(actor), self.standing(not is_enemy(actor))
        if self.tactics.reserve == "willpower" and health.must_roll_to_stay_conscious(actor.sheet):
            gm.check().answer("")
            self.throw_all()
            if not gm.session.state.can_act(actor.id):
                return
            own = self.stance(gm[actor.name])
        target = max(foes, key=lambda each: finish(self.tables.urgency(own, self.stance(each))))
        target = self.random.choice(foes) if is_enemy(actor) else target
        if move := finish(self.tables.choose(own, self.stance(target))).move:
            is_power = isinstance(move.means, Power)
            gm.begin(
                DoDeed(actor.id, move.means)
                if is_power
                else MakeAttack(actor.id, weapon=move.means)
            )
            gm.answer(target.name)
            if self.tactics.reserve == "willpower" and own.reserve:
                gm.press("W")
            self.throw_all()
        gm.begin(MarkAction((actor.id,), gm.session.state.game.actions[0], True))

    def throw_all(self):
        gm, playing, before = self.gm, self.gm.exchange, self.gm.session.state
        while playing:
            offer = playing.switches.offer_for("K")
            roll = (
                offer
                and offer.line
                and not offer.refusal
                and playing.progress.lines[offer.line].roll
            )
            if roll and roll.karma + 1 < len(finish(self.tactics.tries(before, roll.check))):
                gm.press("K").answer("")
            elif not gm.exchange:
                return
            playing = gm.exchange
            if (frenzy := playing.switches.offer_for("F")) and frenzy.answer and frenzy.is_on:
                gm.press("F")  # The forecast leaves it out.
            if isinstance(gm.question, DiceQuestion):
                gm.exchange.throw([gm.question.id], hold=False)
            else:
                gm.answer("")


@pytest.mark.parametrize(
    "prepare", [vault_with_a_power, vault_under_effects, requiem_outnumbered, requiem_with_a_power]
)
def test_the_figures_are_those_of_real_fights(sample, prepare):
    table = prepare()
    state, hero = table.state, table["Ash"]
    forecast = Forecast(state, PACKAGES[state.game.id].tactics())
    deque(forecast.run(Random(1)), maxlen=0)
    figures, player, played = forecast.figures, Player(sample(state.game.id, state)), []
    held = player.stance(hero).reserve
    for _ in range(FIGHTS):
        won, rounds = player.play()
        played.append((won, rounds, max(held - player.stance(player.gm["Ash"]).reserve, 0)))
        player.gm.do(lambda draft: draft.become(state))
    length = sum(rounds * share for rounds, share in figures.lengths.items())
    expected = figures.share(Ending.WON), length, figures.spent[hero.id]
    assert 0.15 < expected[0] < 0.85
    for figure, real in zip(expected, zip(*played, strict=True), strict=True):
        margin = 2.6 * stdev(real) * (1 / FIGHTS + 1 / figures.played) ** 0.5
        assert fmean(real) == pytest.approx(figure, abs=margin)
