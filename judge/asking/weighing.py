"""How far a find can be believed, when it rests on what a model wrote.

One such program makes a dispute. Another, written without sight of the first, can make it likely.
Two that are near copies stay one voice, though neither saw the other: a model that writes the same
twice has only repeated its reading of the statement.
"""

from contextlib import suppress
from pathlib import Path

from judge.asking import trials
from judge.asking.author import NOUNS
from judge.asking.completing import Completer
from judge.asking.model import Role
from judge.errors import JudgeError
from judge.events import Notice
from judge.files import shown
from judge.inputs.description import Description
from judge.search import peers
from judge.search.brief import Brief
from judge.search.finding import Find
from judge.search.judging import WRONG_OUTPUT, quoted_input
from judge.search.oracles import checker, votes
from judge.search.trial import Failed, Passed, Question
from judge.search.trying import Trier

_FURTHER_PROGRAMS = 2  # for each role, in one command
_SECONDS = 5.0  # for a brute force on the one input
_ALONE = "This rests on {} that a model wrote, and nothing else confirms it."
_SECONDED = "This rests on {} that a model wrote. A second, independent one agrees."


class Outvoted(Exception):
    """A second program sides with the solution, so the search should go on with this brief."""

    def __init__(self, brief: Brief) -> None:
        self.brief = brief


class Scales:
    def __init__(self, completer: Completer) -> None:
        self._completer, self._session = completer, completer.session
        self._further: list[Role] = []
        self._may_ask = True

    def weighed(self, brief: Brief, find: Find, may_ask: bool) -> Find:
        """Raises Outvoted. Ctrl-C only ends the asking, since there is a find to show."""
        self._may_ask = may_ask
        supplied = self._completer.supplied
        if find.opinion and find.certainty == "disputed":
            find = self._with_more_votes(brief, find)
        if "interactor" in supplied:
            find = self._resting_on("interactor", brief, find)
        is_checked = find.verdict in WRONG_OUTPUT and find.oracle in (checker.NAME, votes.NAME)
        if "checker" in supplied and is_checked:
            find = self._resting_on("checker", brief, find)
        if "description" in supplied and not find.is_sample and not find.opinion:
            find = self._resting_on("description", brief, find)
        return find

    def _with_more_votes(self, brief: Brief, find: Find) -> Find:
        text = find.judged.text
        while find.certainty == "disputed" and (new := self._another("brute", brief)):
            assert find.opinion
            brief = brief._replace(voices=peers.as_voices([*brief.peers, new]))
            trier = Trier(self._session, brief)
            if isinstance(trier.try_ordinarily(Question(text, {new: _SECONDS})), Passed):
                self._set_aside(find.opinion.peers, new, brief, text)
                break
            outcome = trier.try_ordinarily(Question(text, dict.fromkeys(brief.peers, _SECONDS)))
            if isinstance(outcome, Failed) and outcome.opinion:
                find = find._replace(
                    judged=outcome.judged, certainty=outcome.certainty, opinion=outcome.opinion
                )
            if len(brief.voices[-1]) > 1:
                self._say(f"{new.name} is a near copy of an earlier program, so it adds no voice")
        return find

    def _set_aside(self, losers: tuple[Path, ...], winner: Path, brief: Brief, text: str) -> None:
        """Only the model's own: the user may want to see why their peer differs."""
        names = " and ".join(map(shown, losers))
        self._say(f"{shown(winner)} sides with the solution against {names} {quoted_input(text)}")
        if self._completer.author.tried.issuperset(losers):
            kept = [peer for peer in brief.peers if peer not in losers]
            raise Outvoted(brief._replace(voices=peers.as_voices(kept)))

    def _resting_on(self, role: Role, brief: Brief, find: Find) -> Find:
        is_seconded = False
        if find.certainty != "disputed":
            with suppress(JudgeError):  # a second program that fails confirms nothing
                is_seconded = self._is_seconded(role, brief, find)
        doubt = (_SECONDED if is_seconded else _ALONE).format(NOUNS[role])
        return find._replace(
            judged=find.judged._replace(answer=None),
            certainty="likely" if is_seconded else "disputed",
            doubts=(*find.doubts, doubt),
        )

    def _is_seconded(self, role: Role, brief: Brief, find: Find) -> bool:
        judged, draft = find.judged, self._completer.draft
        if role == "description" and draft.code and draft.source == "statement":
            return not Description(draft.code, "the draft").fault(judged.text)
        second = self._another(role, brief)
        if not second or len(peers.as_voices([self._completer.supplied[role], second])) == 1:
            return False
        if role == "description":
            return not self._session.description_source(second).open().fault(judged.text)
        answer = find.opinion.output if find.opinion else judged.answer
        again = trials.judged_by(self._session, brief.target, role, second).judge(
            judged.text, answer
        )
        return again.result.verdict is find.verdict

    def _another(self, role: Role, brief: Brief) -> Path | None:
        if not self._may_ask or self._further.count(role) >= _FURTHER_PROGRAMS:
            return None
        self._further.append(role)
        try:
            return self._completer.program(role, brief.target, afresh=True)
        except (JudgeError, KeyboardInterrupt) as error:
            self._may_ask = False
            self._say(f"there is no second opinion: {str(error) or 'interrupted'}")
            return None

    def _say(self, fact: str) -> None:
        self._session.emit(Notice(fact))
