"""Phones on real sockets, on the loopback address, beside the real window."""

import json
import time
from contextlib import suppress

from websockets.sync.client import connect

from tests.phones.room import Player


def until(gm, is_so, patience=10):
    deadline = time.monotonic() + patience
    while not (found := is_so()):
        assert time.monotonic() < deadline, "it never came to that"
        time.sleep(0.002)
        gm.settle()
    return found


def switch_on(gm):
    return gm.window.phones.start("127.0.0.1", 0)


class Socket(Player):
    def __init__(self, gm, token="", address=None):
        address = address or gm.window.phones.host.address
        self._gm, self._view, self._sent = gm, None, 0
        self._opening = connect(f"ws{address[4:]}socket", proxy=None)
        self.socket = self._opening.__enter__()
        self.socket.send(json.dumps({"says": "hello", "token": token, "languages": ["en"]}))
        until(gm, lambda: self.view)

    @property
    def view(self):
        with suppress(TimeoutError):
            while True:
                self._view = json.loads(self.socket.recv(0))
        return self._view

    def say(self, says, **more):
        self.socket.send(json.dumps({"says": says, **more}))
        self._sent += 1
        until(self._gm, lambda: self.view["heard"] == self._sent)

    def wait_for(self, part):
        until(self._gm, lambda: self.view[part])
        return self

    def close(self):
        self._opening.__exit__(None, None, None)
