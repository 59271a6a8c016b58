"""The web server, in a thread of its own. It carries bytes, and never touches the session."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from contextlib import suppress
from hmac import compare_digest
from pathlib import PurePath
from threading import Thread
from typing import Any

from aiohttp import WSMsgType, web

from gm_tracker.bundled import RESOURCES
from gm_tracker.players.phones import limits
from gm_tracker.players.phones.lobby import Post
from gm_tracker.players.phones.messages import LARGEST_MESSAGE, Hello, Message, read_message
from gm_tracker.players.phones.seats import phone_of
from gm_tracker.players.phones.words import spoken, worded_pages

Hear = Callable[[Hashable, str, Message | None], None]
"""Is given a link, the secret that it came with, and its message, or None once it has left."""
_TYPES = {".css": "text/css", ".js": "text/javascript"}
_PORTS_TRIED, _LAST_WORD = 10, 0.02
# A phone that sends nonsense is no news to the GM.
_QUIET = logging.Logger(__name__, logging.CRITICAL + 1)


def listen(host: str, port: int) -> socket.socket:
    """On that port, or else one of the next, or else any."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    for each in range(port, min(port + _PORTS_TRIED, 65536)) if port else ():
        try:
            return socket.create_server((host, each), family=family)
        except OSError as error:
            if error.errno not in (errno.EADDRINUSE, errno.EACCES):
                raise
    return socket.create_server((host, 0), family=family)


class _Link:
    """One phone's socket. Only the latest view waits for it, however slowly it reads."""

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self.socket, self.post = socket, Post(b"", False)
        self.is_seated = False
        """Its token is that of a seat, so strangers give way to it."""
        self._is_new = asyncio.Event()

    def offer(self, post: Post) -> None:
        if post != self.post:
            self.post = post
            self._is_new.set()

    async def keep_posted(self) -> None:
        with suppress(ConnectionError):
            while True:
                with suppress(TimeoutError):
                    async with asyncio.timeout(limits.SECONDS_BETWEEN_VIEWS):
                        await self._is_new.wait()
                self._is_new.clear()
                if self.post.data:
                    await self.socket.send_frame(self.post.data, WSMsgType.TEXT)


class _Refused(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(
        self, listener: socket.socket, hosts: Collection[str], secret: str, hear: Hear
    ) -> None:
        """`hosts` are the names that it answers to, with their port. `hear` runs in its thread."""
        self.secret = secret
        self.has_been_reached = False
        self.lacks_socket = False
        """A page has said that it loaded, but cannot open its socket."""
        self.seated: Collection[str] = ()
        self._listener, self._hosts, self._hear = listener, hosts, hear
        folder = RESOURCES.joinpath("phones")
        self._files = {each.name: each.read_bytes() for each in folder.iterdir() if each.is_file()}
        self._pages = worded_pages(self._files.pop("index.html").decode())
        self._portraits: Mapping[str, bytes] = {}
        self._links: dict[Any, _Link] = {}
        """By their connections."""
        self._strangers, self._arrivals = limits.for_all_strangers(), limits.for_connections()
        self._loop, self._stopping = asyncio.SelectorEventLoop(), asyncio.Event()
        self._thread = Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    # For the window's thread.

    def publish(self, posts: Mapping[Hashable, Post], portraits: Mapping[str, bytes]) -> None:
        self._portraits = portraits
        self._loop.call_soon_threadsafe(self._offer, posts)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    # In its own thread.

    def _offer(self, posts: Mapping[Hashable, Post]) -> None:
        for key, post in posts.items():
            if link := self._links.get(key):
                link.offer(post)

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        server = web.Server(
            self._respond, logger=_QUIET, access_log=None, handler_cancellation=True
        )

        def connect() -> asyncio.Protocol:
            if not self._arrivals.take():
                return _Refused()
            live = [each for each in server.connections if each.transport]
            if len(live) >= limits.MOST_CONNECTIONS and not self._make_room(live):
                return _Refused()
            connection = server()
            self._loop.call_later(limits.SECONDS_TO_SPEAK, self._end_if_idle, connection)
            return connection

        listening = await self._loop.create_server(connect, sock=self._listener)
        await self._stopping.wait()
        listening.close()
        await asyncio.sleep(_LAST_WORD)  # For the last view, and a connection accepted just now.
        for connection in server.connections:
            _cut(connection)
        await server.shutdown(0.1)

    def _make_room(self, among: Iterable[web.RequestHandler]) -> bool:
        """End the oldest connection that has no seat."""
        for connection in among:
            link = self._links.get(connection)
            is_seated = link and (link.post.is_admitted or (link.is_seated and not link.post.data))
            if not is_seated and connection.transport and not connection.transport.is_closing():
                _cut(connection)
                return True
        return False

    def _end_if_idle(self, connection: web.RequestHandler) -> None:
        if connection not in self._links:
            _cut(connection)

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "")
        # Another `Host` is how a web page elsewhere would reach us, by a name of its own.
        is_ours = host in self._hosts and request.headers.get("Origin") in (None, f"http://{host}")
        secret, _slash, name = request.path[1:].rpartition("/")
        is_inside = compare_digest(secret.encode(errors="replace"), self.secret.encode())
        if not (is_ours and request.method == "GET"):
            return _response(host if is_ours else "", status=403)
        if secret and not is_inside:
            return _response(host, status=403) if name else _redirect("/#old")
        self.has_been_reached = True
        if name == "socket":
            return await self._converse(request, secret)
        if name == "no-socket":
            self.lacks_socket = True
            self._hear(None, secret, None)
            return _response(host)
        if name in ("", "index.html"):
            wanted = request.headers.get("Accept-Language", "").split(",")
            page = self._pages[spoken(wanted, next(iter(self._pages)))]
            return _response(host, page, "text/html; charset=utf-8")
        if not secret and "." not in name:
            is_code = compare_digest(name.encode(errors="replace"), self.secret.encode())
            return _redirect(f"/{self.secret}/" if is_code else "/#old")
        if name in self._files and (kind := _TYPES.get(PurePath(name).suffix)):
            return _response(host, self._files[name], f"{kind}; charset=utf-8")
        if is_inside and (picture := self._portraits.get(name)):
            return _response(host, picture, "image/jpeg")
        return _response(host, status=404)

    async def _converse(self, request: web.BaseRequest, secret: str) -> web.StreamResponse:
        socket = web.WebSocketResponse(
            max_msg_size=LARGEST_MESSAGE,
            compress=False,
            heartbeat=limits.SECONDS_BETWEEN_PINGS,
            autoping=False,  # Or else pings and pongs would never meet the limit on messages.
            timeout=1,
        )
        if not socket.can_prepare(request):
            return _response("", status=400)
        key, link, allowance = request.protocol, _Link(socket), limits.for_a_phone()
        await socket.prepare(request)
        sending = asyncio.create_task(link.keep_posted())
        try:
            async for received in socket:
                if not allowance.take():
                    break
                if received.type is WSMsgType.PING:
                    await socket.pong(received.data)
                if received.type in (WSMsgType.PING, WSMsgType.PONG):
                    continue
                message = read_message(received.data) if received.type is WSMsgType.TEXT else None
                if message is None or not self._lets_in(key, link, message):
                    break
                self._links[key] = link
                self._hear(key, secret, message)
        finally:
            sending.cancel()
            if self._links.pop(key, None):
                self._hear(key, secret, None)
            _cut(key)
        return socket

    def _lets_in(self, key: Hashable, link: _Link, message: Message) -> bool:
        if isinstance(message, Hello) != (key not in self._links):
            return False
        if isinstance(message, Hello):
            link.is_seated = phone_of(message.token) in self.seated
            is_full = len(self._links) >= limits.MOST_PHONES
            if is_full and not (link.is_seated and self._make_room(self._links)):
                return False
        is_trusted = link.post.is_admitted or (link.is_seated and isinstance(message, Hello))
        return is_trusted or self._strangers.take()


def _redirect(address: str) -> web.Response:
    response = _response("", status=303)
    response.headers["Location"] = address
    return response


def _cut(connection: web.RequestHandler) -> None:
    """A polite close would wait for a phone that has stopped reading."""
    if connection.transport:
        connection.transport.abort()


def _response(
    host: str, body: bytes = b"", kind: str = "text/plain", status: int = 200
) -> web.Response:
    # Safari does not count a socket as 'self'.
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        f"connect-src 'self'{f' ws://{host}' * bool(host)}; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )
    headers = {
        "Content-Type": kind,
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "same-origin",
        "Cache-Control": "private, max-age=86400" if kind == "image/jpeg" else "no-store",
    }
    response = web.Response(body=body, status=status, headers=headers)
    response.force_close()
    return response
