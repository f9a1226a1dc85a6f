"""`judge import URL` and `judge listen`: problems from a judge, or from the browser."""

import re
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty
from typing import NamedTuple

from judge.commands.setting.importing import ImportOptions
from judge.commands.solving.describe_imported import Learner
from judge.commands.solving.statement_source import load_statement
from judge.errors import JudgeError, describe_error
from judge.events import Event, Listener, Notice
from judge.execution.runner import WAKE_SECONDS
from judge.problems.authoring import check_id
from judge.sites.accounts.credentials import find_account
from judge.sites.http.addresses import parse_address
from judge.sites.http.errors import LoginNeeded
from judge.sites.importing.companion import Delivery
from judge.sites.importing.listener import CompanionServer, listening
from judge.sites.importing.pages import is_known_judge
from judge.sites.importing.saving import Imported, save_problem
from judge.sites.messages import Account, RemoteProblem, Sample
from judge.sites.protocol import Downloads, Site
from judge.sites.registry import how_to_configure, site_for
from judge.sites.submitting.sending import log_in, plain_http_warnings


class Listening(NamedTuple):
    port: int
    options: ImportOptions


def import_url(url: str, options: ImportOptions, emit: Listener) -> None:
    if options.problem_id:
        check_id(options.problem_id)
    site = site_for(url)
    try:
        problems = _fetch(site, find_account(site), emit)
    except LoginNeeded as error:  # most problems are public
        try:
            problems = _fetch(site_for(url), None, emit)
        except JudgeError:
            raise error from None
    if not problems:
        raise JudgeError(f"{site.address} shows no problems; has the contest begun?")
    if options.problem_id and len(problems) > 1:
        raise JudgeError(f"{site.address} has {len(problems)} problems, so they cannot share an id")
    with ThreadPoolExecutor(1) as saver:  # so that Ctrl-C cannot cut a problem in half
        saved = []
        for problem in problems:
            arguments = (options.workspace, problem, options.problem_id, options.extension)
            saved.append(saver.submit(save_problem, *arguments).result())
            emit(saved[-1])
    learner = Learner(options.workspace, emit)
    for imported in saved:
        learner.of_remote(imported.id)


def listen(ports: Sequence[int], options: ImportOptions, emit: Listener, *, once: bool) -> bool:
    """Whether every problem that came was saved."""
    # Another thread saves, so that Ctrl-C cannot cut a problem in half or drop one that arrived.
    # A third gets the statements, so that a slow judge delays no samples.
    learner, reader = Learner(options.workspace, emit), ThreadPoolExecutor(1)

    def announce(event: Event) -> None:
        emit(event)
        if isinstance(event, Imported):
            reader.submit(learner.of_remote, event.id)

    try:
        with ThreadPoolExecutor(1) as saver, listening(ports) as server:
            all_saved = saver.submit(_save_all, server, options, announce, once).result()
        reader.shutdown()
    finally:
        reader.shutdown(wait=False, cancel_futures=True)
    return all_saved


def _fetch(site: Site, account: Account | None, emit: Listener) -> list[RemoteProblem]:
    with site:
        if not isinstance(site, Downloads):
            if problem := _from_page(str(site.address)):
                return [problem]
            raise JudgeError(
                f"cannot download from {site.address.host}: run `judge listen`,"
                " and click Competitive Companion on the problem's page"
                + ("" if site.domains else f"\nOr, {how_to_configure(site.realm)}")
            )
        if account:
            for warning in plain_http_warnings(site):
                emit(warning)
            log_in(site, account)
        return site.fetch()


def _from_page(url: str) -> RemoteProblem | None:
    """For a judge that has no better way in, if its page can be had and shows samples."""
    try:
        statement = load_statement(url) if is_known_judge(url) else None
    except JudgeError:
        return None
    if not (statement and statement.examples):
        return None
    samples = tuple(Sample(*map(str.encode, example)) for example in statement.examples)
    title = " ".join(re.findall(r"[A-Za-z]*\d\w*|\b[A-Z]\b", parse_address(url).path)[-2:])
    limits = statement.seconds, statement.memory_mib
    return RemoteProblem(title or "problem", url, samples, *limits, statement=statement.markdown)


def _next_arrival(server: CompanionServer) -> Delivery | JudgeError | None:
    while True:
        with suppress(Empty):
            return server.inbox.get(timeout=WAKE_SECONDS)


def _save_all(server: CompanionServer, options: ImportOptions, emit: Listener, once: bool) -> bool:
    """The server outlives any one failure."""
    emit(Listening(server.port, options))
    received: Counter[str] = Counter()
    all_saved = True
    while arrival := _next_arrival(server):
        if not isinstance(arrival, Delivery):
            emit(Notice(f"refused a request: {arrival}", "warning"))
            continue
        try:
            imported = save_problem(options.workspace, arrival.problem, extension=options.extension)
        except (JudgeError, OSError) as error:
            title = f"{arrival.problem.title:.80}"
            emit(Notice(f"could not save {title}: {describe_error(error)}", "warning"))
            all_saved = False
        else:
            emit(imported)
        received[arrival.batch] += 1
        if once and received[arrival.batch] >= arrival.batch_size:
            break
    return all_saved
