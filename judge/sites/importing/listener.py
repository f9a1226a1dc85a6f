"""The loopback server to which Competitive Companion posts. It answers cph-submit too."""

import errno
import queue
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from http import HTTPStatus

from judge.errors import JudgeError
from judge.model import MIB
from judge.sites.extensions.cph_submit import CphSubmitHandler
from judge.sites.extensions.loopback import LoopbackServer
from judge.sites.importing.companion import Delivery, read_delivery

PORTS = (27121, 10043, 10045, 10042, 6174, 4244, 1327)  # the extension posts to them all
BODY_LIMIT = 16 * MIB


class CompanionServer(LoopbackServer):
    """It only queues what comes: the extension gives up after half a second."""

    def __init__(self, port: int) -> None:
        super().__init__(port, _Handler)
        self.inbox: queue.Queue[Delivery | JudgeError | None] = queue.Queue()  # None: the end

    def handle_error(self, request: object, client_address: object) -> None:
        self.inbox.put(JudgeError("the connection broke"))


@contextmanager
def listening(ports: Sequence[int]) -> Iterator[CompanionServer]:
    """On the first of the ports that is free."""
    listener = _bind(ports)
    try:
        with listener:
            yield listener
    finally:
        listener.inbox.put(None)


def _bind(ports: Sequence[int]) -> CompanionServer:
    for port in ports:
        try:
            return CompanionServer(port)
        except OSError as error:
            reserved = isinstance(error, PermissionError) and len(ports) > 1  # as Hyper-V does
            if error.errno != errno.EADDRINUSE and not reserved:
                raise JudgeError(f"cannot listen on port {port}: {error.strerror}") from None
    tried = ", ".join(map(str, ports))
    raise JudgeError(f"another program is listening on port {tried}; choose another with --port")


class _Handler(CphSubmitHandler):
    server: CompanionServer

    def do_POST(self) -> None:
        if objection := self._objection():
            self._refuse(*objection)
            return
        try:
            delivery = read_delivery(self.rfile.read(int(self.headers["Content-Length"])))
        except JudgeError as error:
            self._refuse(HTTPStatus.BAD_REQUEST, str(error))
            return
        self._answer(HTTPStatus.OK, delivery)

    def _objection(self) -> tuple[HTTPStatus, str] | None:
        length = self.headers["Content-Length"] or ""
        if stranger := self.stranger():
            return HTTPStatus.FORBIDDEN, stranger
        # A web page cannot send this type without asking first, and we never agree.
        if self.headers.get_content_type() != "application/json":
            return HTTPStatus.UNSUPPORTED_MEDIA_TYPE, "its Content-Type is not application/json"
        if not re.fullmatch(r"[0-9]{1,18}", length):
            return HTTPStatus.LENGTH_REQUIRED, "it has no Content-Length"
        if int(length) > BODY_LIMIT:
            return HTTPStatus.REQUEST_ENTITY_TOO_LARGE, f"it is over {BODY_LIMIT // MIB} MiB"
        return None

    def _refuse(self, status: HTTPStatus, reason: str) -> None:
        self._answer(status, JudgeError(reason))

    def _answer(self, status: HTTPStatus, arrival: Delivery | JudgeError) -> None:
        # Queued before the reply, which keeps a contest in order, and which may come too late.
        self.server.inbox.put(arrival)
        self.reply(status)
