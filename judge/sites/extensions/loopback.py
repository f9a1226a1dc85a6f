"""A small HTTP server that only programs on this machine can reach, and web pages cannot use."""

import errno
import json
import os
import re
import socket
import socketserver
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from typing import Any, Self

_EXTENSIONS = ("chrome-extension://", "moz-extension://", "safari-web-extension://")
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]+)?", re.IGNORECASE)


class _Server(socketserver.ThreadingTCPServer):
    allow_reuse_address = os.name != "nt"  # there, it would share a port that is in use
    daemon_threads = True
    request_queue_size = 64


class _Twin(_Server):
    """A browser looks for `localhost` at ::1 first, where another program could start to listen."""

    address_family = socket.AF_INET6

    def __init__(self, main: "LoopbackServer") -> None:
        super().__init__(("::1", main.port), socketserver.BaseRequestHandler)
        self._main = main

    def process_request(self, request: Any, client_address: Any) -> None:
        self._main.process_request(request, client_address)


class LoopbackServer(_Server):
    """It serves in the background for the length of a `with` block."""

    def __init__(self, port: int, handler: Callable[..., BaseHTTPRequestHandler]) -> None:
        if port:
            _require_unshared(port)
        super().__init__(("127.0.0.1", port), handler)
        self.port: int = self.socket.getsockname()[1]
        self.handing_over = threading.Lock()  # held from taking a job until it has been sent
        self._servers: list[_Server] = [self]
        with suppress(OSError):  # this machine has no IPv6
            self._servers += [_Twin(self)] if port else []

    def __enter__(self) -> Self:
        for server in self._servers:
            threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *exception: object) -> None:
        try:
            for server in self._servers:
                server.shutdown()
        finally:
            with self.handing_over:
                for server in self._servers:
                    server.server_close()

    def handle_error(self, request: object, client_address: object) -> None:
        """A connection that breaks is the browser's affair."""


def _require_unshared(port: int) -> None:
    """Windows and macOS would let us bind 127.0.0.1 beside a program, such as CPH, that has the
    port on another address and gets all the requests. Nothing listens on these trial sockets.
    """
    for family, host in ((socket.AF_INET, ""), (socket.AF_INET6, ""), (socket.AF_INET6, "::1")):
        try:
            with socket.socket(family) as trial:
                trial.setsockopt(
                    socket.SOL_SOCKET, socket.SO_REUSEADDR, _Server.allow_reuse_address
                )
                trial.bind((host, port))
        except OSError as error:
            if error.errno == errno.EADDRINUSE:
                raise


class LoopbackHandler(BaseHTTPRequestHandler):
    server: LoopbackServer
    timeout = 5

    def stranger(self, *trusted_origins: str) -> str:
        """Why the request is not an extension's; empty if it may be."""
        origin = self.headers["Origin"]
        if not (origin is None or origin.startswith(_EXTENSIONS) or origin in trusted_origins):
            return f"it came from a web page ({origin:.80})"
        if not _LOOPBACK.fullmatch(self.headers["Host"] or "localhost"):
            return "it was addressed to another host"
        return ""

    def reply(
        self, status: HTTPStatus, value: object = None, headers: Mapping[str, str] | None = None
    ) -> None:
        body = b"" if value is None else json.dumps(value).encode()
        usual = {"Content-Type": "application/json", "Cache-Control": "no-store"}
        self.send_response(status)
        for name, text in {**usual, **(headers or {}), "Content-Length": str(len(body))}.items():
            self.send_header(name, text)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """Nothing here prints."""
