"""Campaigns saved by each format must open for ever. make.py makes those of a new format."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from gm_tracker.core.errors import Fault
from gm_tracker.core.log.events import Changed, Note
from gm_tracker.core.powers import DeedKind
from gm_tracker.core.progress import unwatched
from gm_tracker.core.records import Character, Fight
from gm_tracker.games.registry import GAMES
from gm_tracker.play.commands.fights import CreateFight
from gm_tracker.play.replay import Replay
from gm_tracker.storage.formats.migrations import FORMAT, format_of
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.log import passage
from gm_tracker.text.refusals import explain
from gm_tracker.transfer.campaigns import open_campaign
from tests.play.random_answers import keep_every_default
from tests.support import refused


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_saved_campaign_opens_and_its_whole_history_undoes_and_redoes(tmp_path, version, game):
    saved = Path(__file__).with_name(f"format-{version}-{game}.gmtracker")
    with closing(open_campaign(Path(shutil.copy(saved, tmp_path)))) as session:
        rules = session.state.game
        assert rules.id == game
        assert any(fight.ended for fight in session.state.every(Fight))
        assert all(
            passage(rules, each).headline.text for each in session.log.exchanges(LogFilter())
        )
        history = [session.state.records]
        while session.would_undo():
            session.undo()
            history.append(session.state.records)
            for character in session.state.every(Character):
                if character.sheet:
                    rules.check(character.sheet)
        assert (len(history) > 25, session.state.round) == (True, 0)
        for expected in history[-2::-1]:
            session.redo()
            assert session.state.records == expected
        session.redo()
        assert session.would_undo().headline == Note("Élise <b>owes</b> 100%")
        with refused(Fault.NOTHING_TO_REDO):
            session.redo()


def opened(tmp_path, name):
    saved = Path(__file__).with_name(f"format-{name}.gmtracker")
    return closing(open_campaign(Path(shutil.copy(saved, tmp_path))))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", range(3, FORMAT + 1))
def test_todays_rules_reproduce_every_saved_command(tmp_path, version, game):
    with opened(tmp_path, f"{version}-{game}") as session:
        *later, first = session.steps_back()
        replay = Replay(session, first.exchange, unwatched)
        replay.go_on(unwatched)
        assert (len(later) > 25, replay.is_over, replay.changed_steps()) == (True, True, [first])


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", [1, 2])
def test_a_step_with_no_command_cannot_be_corrected_but_the_next_one_can(tmp_path, version, game):
    with opened(tmp_path, f"{version}-{game}") as session:
        old, records = session.would_undo(), session.state.records
        session.perform(CreateFight("Next"))
        with refused(Fault.HAS_NO_COMMAND) as caught:
            session.correct(old)
        assert all(word in explain(caught.value) for word in ("undo", "sheet"))
        keep_every_default(session.strike_out(session.would_undo()))
        assert session.state.records == records


@pytest.mark.parametrize("version", [1, 2])
def test_an_old_correction_is_told_in_the_place_of_what_it_corrected(tmp_path, version):
    with opened(tmp_path, f"{version}-vault") as session:
        told = [each for each in session.log.exchanges(LogFilter()) if each.is_in_story]
        headlines = [passage(session.state.game, each).headline.text for each in told]
        assert ("hits Cultist 3" in headlines[1], "misses Cultist 3" in str(headlines)) == (
            True,
            False,
        )
        (change,) = (each for each in told[1].events if isinstance(each, Changed))
        assert (change.changes[0].before, change.changes[0].after) == (4, 1)


def test_a_format_1_campaign_is_copied_before_anything_is_written_to_it(tmp_path):
    saved = Path(__file__).with_name("format-1-vault.gmtracker")
    path = Path(shutil.copy(saved, tmp_path / "Old.gmtracker"))
    with closing(open_campaign(path)) as session:
        records, entries = session.state.records, session.last_entry
        assert path.read_bytes() == saved.read_bytes()
        session.undo()
        session.undo()
    (copy,) = tmp_path.glob("*.bak")
    formats = []
    for each in (copy, path):
        with closing(sqlite3.connect(each)) as connection:
            formats.append(format_of(connection))
    assert (copy.name, formats) == ("Old.format-1.bak", [1, FORMAT])
    with closing(open_campaign(copy)) as session:
        assert (session.state.records, session.last_entry) == (records, entries)


def test_a_deed_that_was_corrected_in_format_1_is_still_a_deed(tmp_path):
    with opened(tmp_path, "1-corrected-deed") as session:
        told = passage(session.state.game, session.log.exchange(9))
        assert (told.headline.text, told.mark) == ("Briar evokes Moth Choir", "corrected")
        assert [each.text.count("5") > 3 for each in told.details if not each.struck].count(True)


def test_format_1_disciplines_are_powers_with_no_effect_yet(tmp_path):
    saved = Path(__file__).with_name("format-1-corrected-deed.gmtracker")
    with closing(open_campaign(Path(shutil.copy(saved, tmp_path)))) as session:
        briar = next(each for each in session.state.every(Character) if each.name == "Briar")
        powers = session.state.game.powers(briar.sheet)
    assert [(each.name, each.sort, each.use) for each in powers] == [
        ("Morph", DeedKind.DISCIPLINE, None),
        ("Moth Choir", DeedKind.SERVITOR, None),
    ]
    assert (powers[0].note, powers[1].statistics.attack) == ("Thorns along both arms", 11)
