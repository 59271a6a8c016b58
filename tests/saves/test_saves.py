"""Campaigns saved by each format must open for ever. make.py makes those of a new format."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from gm_tracker.core.errors import Fault
from gm_tracker.core.events import Note
from gm_tracker.core.records import Character, Fight
from gm_tracker.games.registry import GAMES
from gm_tracker.storage.database import FORMAT
from gm_tracker.storage.log_reader import LogFilter
from gm_tracker.text.log import passage
from gm_tracker.transfer.campaigns import open_campaign
from tests.support import refused


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("version", range(1, FORMAT))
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
