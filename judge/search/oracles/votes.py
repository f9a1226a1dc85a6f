"""Peers, which may be wrong themselves, print something else. Near copies have one voice."""

from collections.abc import Sequence
from pathlib import Path

from judge.model import Verdict
from judge.search.judging import WRONG_OUTPUT, InputJudge
from judge.search.trial import Failed, Opinion, Oracle, Outcome, Passed, Trial

NAME = "peers"
_ENOUGH_VOICES = 2


def oracle(judge: InputJudge, voices: Sequence[Sequence[Path]]) -> Oracle | None:
    if not judge.peers or judge.problem.interactor:
        return None
    voice_of = {peer: number for number, voice in enumerate(voices) for peer in voice}

    def count(peers: Sequence[Path]) -> int:
        return len({voice_of[peer] for peer in peers})

    def examine(trial: Trial) -> Outcome | None:
        agreeing, opinions = _poll(trial)
        if not opinions:
            return Passed(trial) if agreeing else None
        strongest = max(opinions, key=lambda opinion: count(opinion.peers))
        against = count(strongest.peers)
        is_likely = against >= _ENOUGH_VOICES and against > count(agreeing)
        judged = trial.judge.judge(trial.text, strongest.output)._replace(answer=None)
        if judged.result.verdict not in WRONG_OUTPUT:
            return None
        return Failed(trial, NAME, judged, "likely" if is_likely else "disputed", strongest)

    return Oracle(NAME, examine, is_fallback=True)


def _poll(trial: Trial) -> tuple[list[Path], list[Opinion]]:
    """The peers that agree with the solution, and the others by what they print."""
    judge, text = trial.judge, trial.text
    agreeing, opinions = [], list[Opinion]()
    for peer in judge.peers:
        solved = trial.ask(peer)
        if not (solved and solved.passed and solved.output.strip()):
            continue
        verdict = judge.check(text, trial.judged.output, solved.output).verdict
        if verdict in (Verdict.AC, Verdict.PE):  # a peer's layout is no better than the solution's
            agreeing.append(peer.source)
        elif verdict is Verdict.WA:
            for place, (peers, output) in enumerate(opinions):
                if judge.check(text, solved.output, output).verdict is not Verdict.WA:
                    opinions[place] = Opinion((*peers, peer.source), output)
                    break
            else:
                opinions.append(Opinion((peer.source,), solved.output))
    return agreeing, opinions
