"""The forecast rolls its own attacks. With the same dice it must match real play."""

from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from gm_tracker.core.characters import cast
from gm_tracker.core.conditions import Condition, Expiry, Moment
from gm_tracker.core.dice.throws import RandomDice
from gm_tracker.core.fight import conditions, groups, order, targets, turns
from gm_tracker.core.progress import finish
from gm_tracker.core.records import Side
from gm_tracker.games.registry import GAMES
from gm_tracker.games.vault.rules import karma
from gm_tracker.games.vault.rules.sheets import Weapon
from gm_tracker.games.vault.rules.simulation import WORTH_KARMA, Battlefield, Ending, SimulatedFight
from gm_tracker.games.vault.text.abilities import prefers_range
from gm_tracker.play.commands.campaign import Configure
from gm_tracker.play.commands.turns import MarkAction
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.play.storyteller import Storyteller
from tests.support import condition, creature


def start(gm):
    gm.next().answer("6666", "5555", "=18", "=15")


def delaying(gm):
    start(gm)
    gm.do(turns.delay)


def grouped_with_an_ally(gm):
    gm.do(groups.group, [gm[f"Cultist {n}"].id for n in (2, 4, 5)])
    gm.do(cast.add, replace(gm["Wick 1"], name="Maud", side=Side.ALLY, sheet=creature(attack=12)))


def rolled_once(gm):
    gm.begin(Configure({"settings": {"initiative_every_round": False, "karma_once": False}}))
    start(gm)
    gm.do(order.nudge, [gm["Wick 1"].id], True)


def stepped_back_a_round(gm):
    start(gm)
    gm.next(15).answer("1123", "1123", "11234", "666")
    gm.do(turns.previous_turn)


def under_effects(gm):
    start(gm)
    state = gm.session.state
    for name, effects, lasts in [
        ("Ash", {"damage": 2, "checks": 1}, {"expiry": conditions.for_rounds(state, 2)}),
        ("Briar", {"defence": 3}, {"is_for_one_roll": True}),
        ("Briar", {"vitality": -1}, {"expiry": conditions.for_rounds(state, 3)}),
        (
            "Cultist 2",
            {"no_turn": 0, "resistance": -1},
            {"expiry": conditions.for_rounds(state, 1)},
        ),
        ("Wick 1", {"initiative": 9, "cap": -2}, {"expiry": Expiry(gm["Wick 2"].id, Moment.END)}),
        ("Wick 2", {"vitality": -2}, {}),
    ]:
        gm.do(conditions.impose, [gm[name].id], condition(" ".join(effects), lasts, **effects))
    claws = Condition(
        "Claws", expiry=conditions.for_rounds(state, 1), attack=Weapon("Claws", damage=9)
    )
    gm.do(conditions.impose, [gm["Briar"].id], claws)


def throw_all(gm):
    """Line by line, with Karma as the forecast's tactics say."""
    session, last = gm.session, None
    while True:
        playing = gm.exchange or last
        offer = playing and playing.switches.offer_for("K")
        roll = (
            offer and offer.line and not offer.refusal and playing.progress.lines[offer.line].roll
        )
        if roll and karma.advice_for(roll).chance >= WORTH_KARMA:
            gm.press("K").answer("")
        elif not gm.exchange:
            return
        last = session.exchange
        if isinstance(gm.question, DiceQuestion):
            gm.exchange.throw([gm.question.id], hold=False)
        else:
            gm.answer("")


def play_for_real(gm, field, random):
    session, first = gm.session, max(gm.session.state.round, 1)

    def standing(is_enemy):
        everyone = field.cast.values()
        return [
            each.id
            for each in everyone
            if targets.is_enemy(each) == is_enemy and session.state.can_act(each.id)
        ]

    while standing(True) and standing(False):
        state = session.state
        actor = turns.actor(state)
        if actor is None or state.spent(actor, "major"):
            if gm.next().exchange:
                throw_all(gm)
            continue
        attacker = state.character(actor)
        foes = standing(not targets.is_enemy(attacker))
        if not targets.is_enemy(attacker):
            foes.sort(key=lambda member: state.character(member).sheet.vitality)
        while foes:
            target = foes.pop(random.randrange(len(foes)) if targets.is_enemy(attacker) else 0)
            if field.opening(state, actor, target):
                gm.attack(attacker.name, prefers_range(state, attacker))
                throw_all(gm.answer(state.character(target).name))
                break
        else:
            gm.begin(MarkAction((actor,), "major", True))
        if session.state.round > 30:
            return None
    return Ending.WON if standing(False) else Ending.LOST, session.state.round - first + 1


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    "prepare",
    [
        lambda gm: None,
        delaying,
        grouped_with_an_ally,
        rolled_once,
        stepped_back_a_round,
        under_effects,
    ],
)
def test_the_same_dice_give_the_same_fight(tmp_path, prepare, seed):
    with closing(create_campaign(tmp_path / "c", sample_campaign(GAMES["vault"]))) as session:
        gm = Storyteller(session)
        prepare(gm)
        before, field = session.state, Battlefield(session.state)
        simulated, real = Random(seed), Random(seed)
        outcome = finish(SimulatedFight(field, simulated).play())
        session.dice = RandomDice(real)
        assert play_for_real(gm, field, real) == (outcome.ending, outcome.rounds)
        after = session.state
        assert {member for member in field.cast if not after.can_act(member)} == outcome.fallen
        spent = {
            member: before.character(member).sheet.karma - after.character(member).sheet.karma
            for member in before.party
        }
        assert spent == {member: outcome.karma_spent.get(member, 0) for member in before.party}
        assert real.getstate() == simulated.getstate()
