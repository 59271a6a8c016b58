"""The server against phones and strangers that misbehave."""

import errno
import json
import re
import socket
import subprocess
import sys
import time
from contextlib import closing, suppress
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from gm_tracker.play.commands.edits import Edit
from gm_tracker.players.phones import limits, view
from gm_tracker.players.phones.addresses import Address
from gm_tracker.players.phones.lobby import Post
from gm_tracker.players.phones.messages import LARGEST_MESSAGE
from gm_tracker.players.phones.server import listen
from gm_tracker.storage.formats.codec import portrait_digest
from tests.ui.phones.sockets import switch_on, until

PAGE = Path(__file__).parents[3] / "resources" / "phones"


def get(address, path=None, **headers):
    parts = urlsplit(address)
    with closing(HTTPConnection(parts.netloc, timeout=10)) as connection:
        connection.request("GET", path or parts.path, headers=headers)
        response = connection.getresponse()
        return response.status, response.read(), response.headers


def raw(gm):
    return socket.create_connection(("127.0.0.1", gm.window.phones.host.port), timeout=10)


def is_ended(connection):
    with suppress(ConnectionError):
        while connection.recv(1 << 16):
            pass
    return True


def test_the_page_is_small_and_has_a_strict_policy(vault):
    address = switch_on(vault).address
    answers = [get(address + each.name) for each in PAGE.iterdir() if each.suffix != ".ts"]
    assert {status for status, _body, _headers in answers} == {200}
    assert sum(len(body) for _status, body, _headers in answers) <= 100_000
    policy = get(address)[2]["Content-Security-Policy"]
    assert policy.startswith("default-src 'none'") and "unsafe" not in policy


def test_the_pages_types_are_those_of_the_view():
    found = re.findall(r"interface (\w+) \{(.*?)\n\}", (PAGE / "view.d.ts").read_text(), re.DOTALL)
    assert len(found) == 11
    for name, body in found:
        assert re.findall(r"\n  (\w+):", body) == list(getattr(view, name).__struct_fields__)


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/wrong/socket", {}),
        ("/%ff%00/page.js", {}),
        ("/../../preferences.json", {}),
        (None, {"Host": "elsewhere.example"}),
        (None, {"Origin": "http://elsewhere.example"}),
        ("/socket", {"Origin": "null"}),
    ],
)
def test_a_stranger_is_refused_and_told_nothing(vault, path, headers):
    assert get(switch_on(vault).address, path, **headers)[:2] == (403, b"")


def test_a_portrait_is_served_only_while_it_is_shown(vault, phone):
    king, address = vault.character("The Tallow King"), vault.window.phones.host.address
    digest = portrait_digest(b"face")
    vault.session.perform(Edit(king.id, {"portrait": digest}), portraits={digest: b"face"})
    assert get(address + digest)[0] == 404
    ash = phone("Ash")
    assert (get(address + digest)[1], get(address, f"/{digest}")[1]) == (b"face", b"")
    vault.keys("g tal <Enter> h")
    until(vault, lambda: digest not in json.dumps(ash.view))
    assert get(address + digest)[0] == 404


@pytest.mark.parametrize(
    "message",
    [
        "not JSON",
        "[" * 3000,
        b"bytes",
        '{"says": "undo"}',
        '{"says": "hello"}',
        '{"says": "faces", "question": "x", "faces": [1.5]}',
        '{"says": "knock", "name": "\\ud800"}',
        json.dumps({"says": "leave"}) + " " * LARGEST_MESSAGE,
    ],
    ids=lambda each: repr(each)[:20],
)
def test_a_malformed_or_huge_message_ends_only_its_own_connection(vault, phone, message):
    ash, other = phone("Ash"), phone()
    other.socket.send(message)
    with pytest.raises(ConnectionClosed):
        other.socket.recv(10)
    vault.keys("n")
    until(vault, lambda: ash.view["order"][0]["name"] == "Briar")


def test_little_of_a_flood_reaches_the_window(vault, phone, monkeypatch):
    ash, table, heard = phone("Ash"), vault.window.phones.host.lobby, []
    monkeypatch.setattr(table, "hear", lambda *message, hold: heard.append(message))
    with pytest.raises(ConnectionClosed):
        for _ in range(100_000):
            ash.socket.send('{"says": "retract"}')
    until(vault, lambda: not vault.session.on_phones)
    assert 0 < len(heard) < 100


def test_strangers_never_keep_a_seated_phone_out(vault, phone, monkeypatch):
    monkeypatch.setattr(limits, "MOST_PHONES", 2)
    ash = phone("Ash")
    token = ash.view["token"]
    ash.close()
    until(vault, lambda: not vault.session.on_phones)
    first, _second = phone(), phone()
    with pytest.raises(ConnectionClosed):
        phone()
    monkeypatch.setattr(limits, "MOST_CONNECTIONS", 3)
    with raw(vault):
        assert phone(token=token).wait_for("me").view["me"]["name"] == "Ash"
    with pytest.raises(ConnectionClosed):
        until(vault, lambda: not first.view)


def test_pongs_count_against_the_limit_on_messages(vault, phone):
    ash = phone("Ash")
    with pytest.raises(ConnectionClosed):
        for _ in range(100_000):
            ash.socket.pong()


def test_an_old_code_or_a_missing_slash_leads_to_a_page(vault):
    address = switch_on(vault).address
    path = urlsplit(address).path
    places = [get(address, each)[2]["Location"] for each in (path[:-1], "/old/", "/old", "/%ff/")]
    assert places == [path, "/#old", "/#old", "/#old"]


def test_an_address_that_cannot_be_bound_gives_way_to_the_next(vault, monkeypatch):
    def listen_on_loopback_alone(host, port):
        if host != "127.0.0.1":
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return listen(host, 0)

    known = [Address("192.0.2.1", "Wi-Fi"), Address("127.0.0.1", "lo")]
    monkeypatch.setattr("gm_tracker.players.phones.addresses.own_addresses", lambda: known)
    monkeypatch.setattr("gm_tracker.ui.phones.host.listen", listen_on_loopback_alone)
    vault.keys("<Ctrl+L>")
    assert vault.window.phones.host.host == "127.0.0.1"


def test_a_connection_that_says_nothing_is_ended(vault, monkeypatch):
    monkeypatch.setattr(limits, "SECONDS_TO_SPEAK", 0.05)
    switch_on(vault)
    with raw(vault) as silent:
        assert is_ended(silent)


def test_a_phone_that_stops_reading_holds_up_nobody_and_little_waits_for_it(vault, phone):
    ash, host = phone("Ash"), vault.window.phones.host
    hello = json.dumps({"says": "hello", "token": ash.view["token"]}).encode()
    with raw(vault) as deaf:
        deaf.sendall(
            f"GET {urlsplit(host.address).path}socket HTTP/1.1\r\nHost: 127.0.0.1:{host.port}\r\n"
            "Upgrade: websocket\r\nConnection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\n\r\n".encode()
        )
        assert b" 101 " in deaf.recv(4096)
        deaf.sendall(bytes([0x81, 0x80 | len(hello), 0, 0, 0, 0]) + hello)
        until(vault, lambda: len(host.lobby.views()) == 2)
        link = list(host.lobby.views())[1]
        for number in range(200):
            host._server.publish({link: Post(b"%250000d" % number, True)}, {})
            time.sleep(0.001)
        assert 0 < link.transport.get_write_buffer_size() < 1_000_000
        vault.keys("n")
        until(vault, lambda: ash.view["order"][0]["name"] == "Briar")
        vault.window.phones.stop()


def test_a_taken_port_gives_way_and_a_long_wait_gives_a_hint(vault):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        host = vault.window.phones.start(*taken.getsockname())
        assert host.port != taken.getsockname()[1]
    vault.keys("<Ctrl+L>")
    assert f"127.0.0.1:{host.port}" in vault.dock and "firewall" not in vault.dock
    host._waiting.start(0)
    until(vault, lambda: "firewall" in vault.dock and "guest network" in vault.dock)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has more than one loopback address")
def test_the_address_that_the_gm_picks_is_kept(vault, adapters):
    adapters.append(ifaddr.Adapter("tun0", "tun0", [ifaddr.IP("127.0.0.2", 8, "tun0")]))
    vault.keys("<Ctrl+L>")
    assert vault.window.phones.host.host == "127.0.0.1"
    vault.keys("anoth <Enter> <Down> <Enter> swi <Enter> <Ctrl+L>")
    assert vault.window.phones.host.host == "127.0.0.2"


def test_switched_off_nothing_listens_even_after_a_restart(vault):
    vault.prefer(phones_port=0)
    vault.keys("<Ctrl+L>")
    address = vault.window.phones.host.address
    assert get(address)[0] == 200
    vault.keys("swi <Enter>")
    vault.restart()
    vault.window.phones.resume()
    assert vault.window.phones.host is None
    with pytest.raises(ConnectionRefusedError):
        get(address)


def test_the_command_line_prints_the_full_address(tmp_path):
    command = [sys.executable, "-m", "gm_tracker", "--sample", "vault", tmp_path / "a", "--phones"]
    with subprocess.Popen([*command, "127.0.0.1:0"], stdout=subprocess.PIPE, text=True) as window:
        try:
            with connect(f"ws{window.stdout.readline().strip()[4:]}socket", proxy=None) as phone:
                phone.send('{"says": "hello"}')
                assert "Briar" in phone.recv(10)
        finally:
            window.kill()
    done = subprocess.run([*command, "8437"], capture_output=True, text=True)
    assert (done.returncode, "an address and a port" in done.stderr) == (2, True)
