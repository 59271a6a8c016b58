"""Plays a campaign of each game in the real window, and keeps it as this format's example.

    python -m tests.saves.make

Once a format is released, its files are never made again.
"""

import os
import shutil
import tempfile
from pathlib import Path
from random import Random

from PySide6.QtWidgets import QApplication

from gm_tracker.play.commands.campaign import WriteNote
from gm_tracker.storage.formats.migrations import FORMAT
from gm_tracker.storage.home import Preferences
from gm_tracker.ui.widgets import theme
from tests import random_play
from tests.play.random_answers import play_out
from tests.ui.driver import Gm

EVENINGS = {
    "vault": (
        "i 6666 <Enter> 6666 <Enter> 66621 <Enter> 555 <Enter>",
        "a c3 <Enter> 4321 <Enter>",
        "<Tab> <Home> <F2> <Enter> 4421 <Enter> 33221 <Enter><Enter>",
        "n a w1 <Enter> 5321 <Enter> k 321 <Enter> 542 <Enter> +1d <Enter> 644321 <Enter> <Ctrl+H>",
        "g c6 <Enter> c surr <Enter> g c5 <Enter> c Dazed <Enter> fight <Enter>",
        "g bri <Enter> U moth <Enter> 6621 <Enter> U mor <Enter>",
        "g c4 <Enter> c Burning: vit -1, res -1 <Enter> 3 <Ctrl+H> <Enter>",
        "g tal <Enter> U wax <Enter> ash,bri <Enter> 1234 <Enter> 6621 <Enter> 321 <Enter>",
        "d ash <Space> will <Space> mother <Space> will <Enter> 12345 <Enter>",
        "d all <Space> dex <Enter> 6621 <Enter> 6621 <Enter> 66211 <Enter> 123 <Enter> k r <Enter>",
        "t 3d <Enter> 321 <Enter> <Tab> <Home> <Del> <Enter>",
        "nnnnn e c <Enter> 66211 <Enter> 11234 <Enter> 11122 <Enter>",
        "+ Beadle <Enter> <Tab><Tab> n <Enter>",
    ),
    "requiem": (
        "i 0 <Enter> 0 <Enter> 0 <Enter> 9 <Enter> 8 <Enter>" + "1 <Enter>" * 4,
        "s d1 <Enter><Enter> 83405 <Enter> 5 <Enter> i <Enter> 99 <Enter> 123 <Enter>",
        "u cel <Enter> u maj <Enter> 1 <Enter><Enter> <Ctrl+U>",
        "v marcel <Enter> 1 <Enter> k 6 <Space> Nerve <Enter> K 1 <Enter>",
        "u spot <Enter> big <Enter> =3 <Enter> =1 <Enter>",
        "g laz <Enter> c Tough: health +2 <Enter> 3 <Enter> g odi <Enter>",
        "n d <Enter> wits+occult <Enter> 2 <Enter> +1d <Enter> 7432215 <Enter> w 823 <Enter>",
        "nnnn e laz <Enter> 2 <Enter> 222 <Enter> 2222 <Enter> 82222 <Enter>",
    ),
}


def make(game):
    gm, random = Gm().launch(game), Random(1)
    for keys in EVENINGS[game]:
        gm.keys(keys)
        assert gm.panel is None, (keys, gm.dock)
    session = gm.session
    for move in (*random_play.MOVES, "reinforce", "advance", "advance"):
        random_play.act(session, random, move)
    for _ in range(30):
        random_play.act(session, random)
    play_out(
        session.strike_out(session.log.exchange(list(session.steps_back())[20].exchange)), random
    )
    session.perform(WriteNote("Élise <b>owes</b> 100%"))
    session.undo()
    gm.quit()
    shutil.move(session.path, Path(__file__).with_name(f"format-{FORMAT}-{game}.gmtracker"))


if __name__ == "__main__":
    os.environ["QT_QPA_PLATFORM"] = "offscreen"
    theme.apply(QApplication(theme.QT_ARGUMENTS), Preferences())
    with tempfile.TemporaryDirectory() as os.environ["GM_TRACKER_HOME"]:
        for each in EVENINGS:
            make(each)
