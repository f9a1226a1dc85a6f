"""Calls between two processes that take turns. Each message is a line of JSON.

["call", name, *arguments]    is answered by "return" or "raise"; the callee may call back first
["tell", name, *arguments]    is not answered, and travels with the next message
["return", value]
["raise", is_invalid_input, text, line]
["end", text, line]           the sender gives up
"""

import json
import socket
import time
from contextlib import suppress
from typing import Any

from judge.inputs.fields import InvalidInput
from judge.inputs.script import Fault, explained, line_of

_encoded = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode
_decoded = json.JSONDecoder().raw_decode
_MOST_TOLD = 1000  # messages that may wait


class Ended(Fault):
    """The link is of no more use."""


class Link:
    def __init__(self, channel: socket.socket, name: str, longest_message: float) -> None:
        self.name = name  # of the description
        self.deadline = float("inf")
        self._channel, self._longest_message = channel, longest_message
        self._unsent: list[str] = []
        self._unread: list[bytes] = []  # the next one is last

    def tell(self, *call: object) -> None:
        """A call with no result. If it fails, the next `call` raises its error."""
        self._unsent.append(_encoded(("tell", *call)))
        if len(self._unsent) > _MOST_TOLD:
            self._flush()

    def call(self, served: object, *call: object) -> Any:
        """Until the answer comes, the other side may call the `on_...` methods of `served`."""
        self._send("call", *call)
        return self.serve(served)

    def serve(self, served: object) -> Any:
        failure: BaseException | None = None  # once there is one, nothing is done until it is told
        while True:
            kind, *rest = self._receive()
            if kind == "end":
                raise Ended(*_text_and_line(*rest))
            if kind not in ("call", "tell"):
                if failure:
                    raise failure
                if kind == "raise":
                    raise _error(*rest)
                return rest[0]
            result = None
            if not failure:
                try:
                    result = getattr(served, f"on_{rest[0]}")(*rest[1:])
                except (Ended, TimeoutError, MemoryError):  # these can strike in mid-message
                    raise
                except (Exception, SystemExit) as error:
                    failure = error
            if kind == "call" and failure:
                is_invalid = isinstance(failure, InvalidInput)
                text = str(failure) if is_invalid else explained(failure)
                self._send("raise", is_invalid, text, line_of(failure, self.name))
                failure = None
            elif kind == "call":
                self._send("return", result)

    def end(self, error: BaseException) -> None:
        self._send("end", explained(error), line_of(error, self.name))

    def _send(self, *message: object) -> None:
        self._unsent.append(_encoded(message))
        self._flush()

    def _flush(self) -> None:
        lines, self._unsent = self._unsent, []
        with suppress(ConnectionError):  # its last words are still to be read
            self._channel.sendall("\n".join([*lines, ""]).encode())

    def _receive(self) -> list[Any]:
        if not self._unread:
            self._unread = self._whole_lines().split(b"\n")[-2::-1]
        try:
            kind, first, *rest = _decoded(self._unread.pop().decode())[0]
        except (ValueError, TypeError, RecursionError):
            raise Ended("it wrote to a file that is not its own") from None
        return [kind, first, *rest]

    def _whole_lines(self) -> bytes:
        data = bytearray()
        while not data.endswith(b"\n"):
            if time.monotonic() > self.deadline:
                raise TimeoutError
            try:
                more = self._channel.recv(1 << 16)
            except ConnectionError:
                more = b""
            if not more:
                raise Ended("")
            data += more
            if len(data) > self._longest_message:
                raise Ended("an argument of io is too large")
        return bytes(data)


def _error(is_invalid: object, text: object, line: object) -> Exception:
    fault = Fault(*_text_and_line(text, line))
    if not is_invalid:
        return fault
    error = InvalidInput(str(fault))
    error.__cause__ = fault  # which knows the line
    return error


def _text_and_line(text: object, line: object) -> tuple[str, int | None]:
    return str(text), line if isinstance(line, int) else None
