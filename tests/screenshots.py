"""Make the manual's screenshots from the real program: `.venv/bin/python -m tests.screenshots`.

With a folder as its argument, it writes there instead, in both languages and both themes.
"""

import os
import shutil
import sys
import tempfile
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QApplication

from gm_tracker.storage.home import Home, Preferences
from gm_tracker.text import language
from gm_tracker.ui.widgets import theme
from tests.ui.driver import Gm
from tests.ui.phones.browser import QUIET, Page
from tests.ui.phones.sockets import switch_on

SCRIPTS = {
    "vault": (
        "i 6666 <Enter> 5555 <Enter> =18 <Enter> =15 <Enter>"
        "a c3 <Enter> 4421 <Enter> 33321 <Enter>"
        "n a <Down><Enter> 5321 <Enter> k <Enter> 542 <Enter> 64432 <Enter>"
        "n a c2 <Enter> 66221 <Enter> 111121 <Enter> n a <Enter> 661 <Enter> 11112211 <Enter>"
        "<PgDown> h g c4 <Enter> c terr <Enter> 2 <Enter>"
        "n a ash <Enter> 3321 <Enter> 65432 <Enter>"
        "n e b <Space> b <Space> c <Enter> 6621 <Enter> 4321 <Enter> 55"
    ),
    "requiem": (
        "i 0 <Enter> 0 <Enter> 0 <Enter> 9 <Enter> 8 <Enter>"
        "1 <Enter> 1 <Enter> 1 <Enter> 1 <Enter>"
        "g laz <Enter> t 1a,1l,2b <Enter> nn s d1 <Enter><Enter> 88922 <Enter>"
        "n a sal <Enter><Enter> 889 <Enter> g ines <Enter>"
        "S d2 <Enter><Enter> w <Down> 8342205 <Enter> 5 <Enter>"
    ),
}


def shoot(app, game, preferences, path, players=None, prepare=None):
    with tempfile.TemporaryDirectory() as home:
        os.environ["GM_TRACKER_HOME"] = home
        Home().save(preferences)
        language.use(preferences.language)
        theme.apply(app, preferences)
        gm = Gm().launch(game)
        gm.keys(SCRIPTS[game])
        gm.settle()
        assert "Stopped" not in gm.dock, f"The keys no longer fit the {game} sample."
        gm.window.grab().save(str(path))
        if players:
            gm.window.players_display.open(None)
            gm.window.players_display.screen.resize(1920, 1080)
            gm.settle()
            gm.window.players_display.screen.grab().save(str(players))
        if prepare:
            gm.window.activateWindow()
            gm.keys("<Esc> P b <Down>")
            gm.window.grab().save(str(prepare))
        gm.quit()


def shoot_scene(path):
    with tempfile.TemporaryDirectory() as os.environ["GM_TRACKER_HOME"]:
        gm = Gm().launch("vault")
        gm.keys("f morgue <Enter> C <Down> <Enter>")
        gm.window.grab().save(str(path))
        gm.quit()


def shoot_phones(path):
    """Three moments of one phone, side by side. It needs `chromium`."""
    with (
        tempfile.TemporaryDirectory() as os.environ["GM_TRACKER_HOME"],
        sync_playwright() as driver,
    ):
        gm = Gm().launch("vault")
        gm.keys("i 6666 <Enter> 5555 <Enter> =18 <Enter> =15 <Enter> n")
        switch_on(gm)
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        phone = Page(gm, browser, height=760).sit("Briar").tap("Wick 1")
        phone.page.evaluate("scrollTo(0, 0)")
        shots = [phone.page.screenshot()]
        gm.keys("g w2 <Enter> A bri <Enter>")
        shots.append(phone.fill("attacks you", "43").page.screenshot())
        shots.append(phone.enter("attacks you", "21").shows("you are hit").page.screenshot())
        gm.keys("<Esc>")
        gm.quit()
    picture = QImage(3 * 376 + 16, 792, QImage.Format.Format_RGB32)
    picture.fill("#0c0b0f")
    with QPainter(picture) as painter:
        for at, shot in enumerate(shots):
            painter.drawImage(16 + 376 * at, 16, QImage.fromData(shot))
    picture.save(str(path))


def main():
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication(theme.QT_ARGUMENTS)
    if sys.argv[1:]:
        for game, code, look in product(SCRIPTS, language.LANGUAGES, ("dark", "light")):
            path = Path(sys.argv[1], f"{game}-{code}-{look}.png")
            shoot(
                app,
                game,
                Preferences(language=code, theme=look),
                path,
                path.with_stem(f"{path.stem}-players"),
            )
        return
    images = Path(__file__).parent.parent / "docs" / "images"
    shoot(
        app,
        "vault",
        Preferences(language="en"),
        images / "vault.png",
        images / "players.png",
        images / "prepare.png",
    )
    shoot(app, "requiem", Preferences(language="en"), images / "requiem.png")
    shoot_scene(images / "scene.png")
    shoot_phones(images / "phones.png")


if __name__ == "__main__":
    main()
