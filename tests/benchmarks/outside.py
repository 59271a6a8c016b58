"""A tracker on an X server of its own, timed from a real key to the last change of its pixels."""

import os
import re
import select
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from Xlib import XK, X, display
from Xlib.ext import damage, xtest

WIDTH = 1366
"""The GM's display. The players' screen is put to its right."""
QUIET = 0.06
"""With no paint for this long, a key is done. That leaves out the release's late repaint."""
_CARET = 12
NAMES = {"Enter": "Return", "Esc": "Escape", "Ctrl": "Control_L", "Space": "space"}


class Tracker:
    def __init__(self, source, home):
        """`source` is the folder that holds the package."""
        self._source, self._home, self._process = source, home, None
        command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2400x768x24"]
        self._server = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self._name = f":{int(self._server.stdout.readline())}"
        self._x = display.Display(self._name)
        self._x.damage_query_version()
        self._root = self._x.screen().root
        self._root.damage_create(damage.DamageReportRawRectangles)
        self._root.warp_pointer(2399, 767)
        self._x.sync()
        self.painted(0, 0.05)

    def close(self):
        self.quit()
        self._x.close()
        self._server.terminate()
        self._server.communicate()

    def quit(self):
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
            self.painted(0, 0.05)

    def launch(self, campaign, *arguments):
        """Gives the milliseconds until the window is painted."""
        self.quit()
        self._campaign = campaign
        variables = {"DISPLAY": self._name, "GM_TRACKER_HOME": self._home, "LANGUAGE": "en"}
        command = [sys.executable, "-m", "gm_tracker", *arguments, campaign]
        start = time.perf_counter()
        self._process = subprocess.Popen(
            command, cwd=self._source, env=os.environ | variables, stdout=subprocess.PIPE
        )
        taken = self.painted(start, 20, quiet=0.6)[0]
        self._window = self._windows()[0]
        self._focus()
        return taken

    def _windows(self):
        children = self._root.query_tree().children
        return [each for each in children if each.get_attributes().map_state == X.IsViewable]

    def _focus(self):
        self._window.set_input_focus(X.RevertToParent, X.CurrentTime)
        self._x.sync()
        self.painted(0, 0.5, quiet=0.3)

    def open_players_screen(self):
        self.type("<Ctrl+p> win <Enter>")
        time.sleep(0.5)
        [players] = [each for each in self._windows() if each != self._window]
        players.configure(x=WIDTH + 20, y=0)
        self._focus()

    def printed(self):
        return self._process.stdout.readline().decode().strip()

    def memory(self):
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.search(r"VmRSS:\s+(\d+)", status)[1]) / 1024

    def entries(self):
        with closing(sqlite3.connect(f"{self._campaign.as_uri()}?mode=ro", uri=True)) as file:
            return file.execute("SELECT count(*) FROM log").fetchone()[0]

    def painted(self, start, patience=5.0, quiet=QUIET):
        """The milliseconds from `start` to the last paint of the GM's window, and of either."""
        own = either = None
        deadline = time.perf_counter() + patience
        while (
            self._x.pending_events()
            or select.select([self._x], [], [], max(deadline - time.perf_counter(), 0))[0]
        ):
            now = time.perf_counter()
            while self._x.pending_events():
                area = getattr(self._x.next_event(), "area", None)
                if area and area.width > _CARET:
                    either, deadline = (now - start) * 1000, now + quiet
                    own = either if area.x < WIDTH else own
        return own, either

    def send(self, key):
        """Such as `n`, `Enter` or `Ctrl+z`. Gives the moment of the press."""
        *held, last = [NAMES.get(each, each) for each in re.split(r"\+(?=.)", key)]
        symbol = ord(last) if len(last) == 1 else XK.string_to_keysym(last)
        code, level = next(iter(self._x.keysym_to_keycodes(symbol)))
        names = [*held, *["Shift_L"] * level]
        codes = [*(self._x.keysym_to_keycode(XK.string_to_keysym(each)) for each in names), code]
        for kind, order in ((X.KeyPress, codes), (X.KeyRelease, codes[::-1])):
            for each in order:
                xtest.fake_input(self._x, kind, each)
        start = time.perf_counter()
        self._x.flush()
        return start

    def press(self, key):
        self.painted(0, 0.08, quiet=0.03)
        return self.painted(self.send(key))

    def type(self, script):
        """As the tests write keys. Nothing is timed."""
        for named, typed in re.findall(r"<([^<> ]+)>|(\S)", script):
            self.send(named or typed)
        if script.strip():
            self.painted(0, 1, quiet=0.2)
