"""Whole rounds typed without looking, with the slips that a talking GM makes.

The keys are worked out by playing the same fight with no window.
"""

import os
from contextlib import closing
from random import Random
from typing import NamedTuple

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from gm_tracker.core.fight import targets, turns, volleys
from gm_tracker.core.log.events import Roll, Standing, Withdrawn
from gm_tracker.core.records import Character
from gm_tracker.games.registry import GAMES
from gm_tracker.play.questions.base import NumberQuestion
from gm_tracker.play.questions.choices import TargetQuestion
from gm_tracker.play.questions.dice import DiceQuestion
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.transfer.campaigns import create_campaign, sample_campaign
from tests.play.storyteller import Storyteller
from tests.support import scripted
from tests.ui.driver import FRENCH_TOP_ROW

SEEDS = range(int(os.environ.get("GM_TRACKER_RUNS", "1")))
SHORT = {"The Tallow King": "t", "Big Sal": "sal", "Cinder": "cin"}


class Typed(NamedTuple):
    text: str
    is_roll: bool = False
    ends: str = "<Enter>"


def short(name):
    word, _space, number = name.lower().partition(" ")
    return SHORT.get(name) or (word[0] + number if number else word[:3])


def foe(state, attacker, random):
    standing = [
        each
        for each in targets.candidates(state, attacker.id)
        if targets.is_enemy(each) != targets.is_enemy(attacker)
        and state.can_act(each.id)
        and "Thing" not in each.name
    ]
    return short(random.choice(standing).name) if standing else None


def answers(gm, random, aim):
    """The keys of the open exchange, with Karma now and then."""
    while True:
        offer = (gm.exchange.switches if gm.exchange else gm.session).offer_for("K")
        if aim and offer and not offer.refusal and random.random() < 0.3:
            gm.press("K").answer("")
            yield Typed("k")
        if not gm.exchange:
            return
        question, text = gm.question, ""
        if isinstance(question, DiceQuestion):
            text = "".join(str(random.randint(1, sides) % 10) for sides in question.sides)
        elif isinstance(question, TargetQuestion):
            text = " ".join(aim() for _ in range(question.attackers))
        elif isinstance(question, NumberQuestion):
            text = "2"
        gm.answer(text)
        yield Typed(text.replace(" ", "<Space>"), isinstance(question, DiceQuestion))


def script(gm, random):
    """For two rounds, the keys of each exchange and of each Next turn."""
    while True:
        yield [Typed("n", ends=""), *answers(gm.next(), random, None)]
        state = gm.session.state
        actor = state.character(turns.actor(state))
        if state.round > 2 or not foe(state, actor, random):
            return
        is_volley = volleys.is_of_several(state)
        gm.volley() if is_volley else gm.attack(actor.name)
        keys = answers(gm, random, lambda state=state, actor=actor: foe(state, actor, random))
        yield [Typed("e" if is_volley else "a", ends=""), *keys]


def spelt(typed):
    return " ".join(f"{each.text} {each.ends}" for each in typed)


def applied_rolls(session, since=0):
    exchanges = session.log.exchanges(LogFilter(since=since + 1))
    return [
        entry.event
        for each in exchanges
        for entry in each.told
        if each.standing is Standing.DONE and isinstance(entry.event, Roll)
    ]


def what_for(roll):
    """Whose dice they are, and for what."""
    purpose = getattr(getattr(roll, "check", None), "purpose", None)
    return type(roll), purpose, roll.roller, roll.faces


@pytest.fixture
def meant(tmp_path, game, seed):
    with closing(create_campaign(tmp_path / "meant", sample_campaign(GAMES[game]))) as session:
        parts = list(script(Storyteller(session), Random(seed)))
        yield parts, session.state.records, applied_rolls(session)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_spare_enter_after_every_roll_and_exchange_changes_nothing(gm, game, meant):
    parts, records, rolls = meant
    gm.launch(game).layout = FRENCH_TOP_ROW
    for part in parts:
        doubled = (each._replace(ends="<Enter><Enter>") if each.is_roll else each for each in part)
        gm.keys(spelt(doubled) + "<Enter>")
    assert len(rolls) > 20
    assert (gm.session.state.records, applied_rolls(gm.session)) == (records, rolls)


def slips(part, random):
    """The keys of an exchange, each time with one thing wrong."""

    def but(at, **changes):
        return [*part[:at], part[at]._replace(**changes), *part[at + 1 :]]

    yield but(random.choice([at for at, each in enumerate(part) if each.ends]), ends="")
    if part[0].text != "n":
        yield part[1:]
    if part[0].text == "e":
        yield [*part, *[Typed("123", True)] * 9]
    at = random.choice([at for at, each in enumerate(part) if each.is_roll])
    faces, lost = part[at].text, random.randrange(len(part[at].text))
    yield but(at, text=faces + str(random.randint(1, 6)))
    if len(faces) > 1:
        yield but(at, text=faces[:lost] + faces[lost + 1 :])


def cast_of(session):
    return {each.who for each in session.state.every(Character)}, set(session.state.present)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", GAMES)
def test_a_slip_never_renames_removes_replaces_or_misapplies(gm, game, seed, meant):
    parts, records, rolls = meant
    session, random, tried = gm.launch(game).session, Random(seed), 0
    intended, cast = set(map(what_for, rolls)), cast_of(session)
    for at, part in enumerate(parts):
        for slip in slips(part, random) if any(each.is_roll for each in part) else ():
            before, since = session.state.records, session.last_entry
            after = spelt(each for later in parts[at + 1 : at + 3] for each in later)
            keys = f"{spelt(slip)} {after}"
            gm.keys(spelt(slip))
            if len(slip) != len(part):  # The opening key is dropped, or there are throws too many.
                assert session.state.records == before, keys
            gm.keys(after)
            logged = (
                each
                for part in session.log.exchanges(LogFilter(since=since + 1))
                for each in part.entries
            )
            numbers = {each.number: each.event for each in logged}
            replaced = [
                numbers.get(each.entry) for each in numbers.values() if isinstance(each, Withdrawn)
            ]
            assert cast_of(session) == cast, keys
            assert " k " in keys or not any(isinstance(each, Roll) for each in replaced), keys
            # Without its A, "d2" is the GM's own roll of two dice, which changes no record.
            landed = (each for each in map(what_for, applied_rolls(session, since)) if each[2])
            assert set(landed) <= intended, keys
            while gm.panel:
                gm.panel.cancel() if gm.panel.leaving.has_changes else gm.keys("<Esc>")
            while session.state.records != before:
                session.undo()
            gm.keys("<Esc>")
            tried += 1
        gm.keys(spelt(part))
    assert (tried > 20, session.state.records) == (True, records)


def test_a_missing_trait_that_is_refused_holds_keys_back_and_can_be_mended(vault):
    ash = vault.character("Ash")
    vault.session.perform(
        scripted(lambda d: d.put_sheet(ash.id, replace(ash.sheet, strength=None)))
    )
    vault.keys("d")
    vault.type("ash str 10")
    vault.keys("<Enter> 4421 <Enter> n 33 <Enter>")
    assert "held back" in vault.dock
    assert QApplication.focusWidget().text() == "4421"
    vault.keys("<Backspace> 4 <Enter> 6666 <Enter>")
    assert (vault.panel, vault.sheet("Ash").strength) == (None, 4)


def test_initiative_rolled_again_speaks_of_no_earlier_round(vault):
    vault.keys("i")
    assert "Keep the order as it is" in vault.dock
    vault.keys("<Esc>" + "n" * 15)
    assert "Keep last round’s order" in vault.dock
