"""Servers at a URL. Each message is one request, with no proxy and no redirect."""

import ipaddress
import socket
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPResponse, HTTPSConnection
from urllib.parse import urlsplit, urlunsplit

from oracle.python.values import is_present

from .case import Failure, Line
from .peer import MOST_BYTES, Exchange, Flood, Peer
from .stdio import in_background
from .template import parse, to_json


def is_loopback(link: str) -> bool:
    """Whether a URL names this machine, without asking any resolver."""
    host = None
    with suppress(ValueError):
        url = urlsplit(link)
        host = url.hostname if url.scheme in ("http", "https") and url.port != 0 else None
    if not host:
        raise Failure(f"{to_json(link)} is not an http or https URL")
    try:
        return host == "localhost" or ipaddress.ip_address(host).is_loopback
    except ValueError:
        return False


class Web:
    name = "http"

    def __init__(self, peer: Peer, link: str) -> None:
        self.peer, self.link = peer, link
        self.calls: list[Call] = []

    def send(self, x: Exchange, line: Line, body: bytes) -> None:
        call = Call(self.peer, x.stream)
        x.cancel = call.cancel
        self.calls.append(call)
        in_background(lambda: call.perform(self.link, line, body))

    def stop(self) -> None:
        for call in self.calls:
            call.cancel()


class Call:
    """One request, with its response."""

    def __init__(self, peer: Peer, stream: str) -> None:
        self.peer, self.stream = peer, stream
        self.socket: socket.socket | None = None
        self.is_cancelled = False
        self.is_empty = True

    def cancel(self) -> None:
        self.is_cancelled = True
        if self.socket:
            with suppress(OSError):  # it may be closed already
                self.socket.shutdown(socket.SHUT_RDWR)

    def perform(self, link: str, line: Line, body: bytes) -> None:
        url = urlsplit(link)
        path = urlunsplit(("", "", url.path or "/", url.query, ""))
        headers = {name: text.encode(errors="replace") for name, text in line["headers"].items()}
        kind = HTTPSConnection if url.scheme == "https" else HTTPConnection
        try:
            with closing(kind(url.netloc.rpartition("@")[2])) as connection:
                connection.connect()
                self.socket = connection.sock
                if self.is_cancelled:
                    return
                connection.request(line["verb"], path, body or None, headers)
                with connection.getresponse() as response:
                    self.read(response, is_get=line["verb"] == "GET")
        except (OSError, HTTPException, ValueError) as error:
            if not self.is_cancelled:
                self.peer.lose(Failure(f"the peer cannot be reached: {error}"))
        else:
            self.record({"event": "close"})

    def record(self, line: Line, size: int = 0) -> None:
        self.is_empty = False
        if not self.is_cancelled:
            self.peer.record({**line, "stream": self.stream}, size)

    def read(self, response: HTTPResponse, is_get: bool) -> None:
        headers = {name.lower(): ", ".join(response.headers.get_all(name, [])) for name in response.headers}
        head = {"status": response.status, "headers": headers}
        is_stream = headers.get("content-type", "").startswith("text/event-stream")
        data, left = bytearray(), MOST_BYTES

        def take() -> None:
            text = data.decode(errors="replace")
            if is_present(message := parse(text)):
                self.record({**head, "message": message}, len(data))
            elif text.strip() and response.status == 200:
                self.record({**head, "event": "garbage", "text": text}, len(data))
            data.clear()

        if is_stream and is_get:
            self.record({**head, "event": "response"})
        with suppress(OSError, HTTPException):  # a body that is cut off is judged as it stands
            while left and (row := response.readline(left)):
                left -= len(row)
                if not is_stream:
                    data.extend(row)
                elif row.startswith(b"data:"):
                    data.extend(row.removeprefix(b"data:"))
                elif row in (b"\n", b"\r\n"):
                    take()
        if not left:
            self.peer.lose(Flood())
        elif not is_stream:
            take()
        if self.is_empty:
            self.record({**head, "event": "response"})
