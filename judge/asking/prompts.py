"""What is sent to the model. It is made of the statement, and never of the solution."""

from collections.abc import Sequence

from judge.asking.model import Role
from judge.search.samples import SampleText

_LONGEST_SAMPLE = 2000
_READER = """\
A reader has these methods. Each rejects a malformed text by itself, and bounds are optional.
  int(low, high), real(low, high), word(*options)   the next value
  ints(count, low, high), reals(count, low, high), words(count, *options)   a list of them
  says(word)   whether that word comes next; if so, it is read
  line()   the words of one line
"""
_TASKS: dict[Role, str] = {
    "brute": """\
Write the dumbest possible brute force for the problem above, in Python 3.
It runs only on tiny inputs, so ignore the limits on time and memory. Follow the statement
literally: try every possibility, or simulate every step. Use no insight, formula or greedy choice.
Let its work depend on the values that it reads, and not on their upper bounds.
Read standard input, print to standard output, and use only the standard library.
""",
    "checker": f"""\
The problem above has several right outputs. Write its checker, as one Python 3 function:

def check(inp, out, ans):

`inp` reads the input, `out` a contestant's output, and `ans` one right output.
{_READER}\
Reject with `assert condition, "reason"`, and return nothing. Accept every right output.
Read all of `out`. Use `ans` only for what the input cannot tell, such as the best value or whether
an answer exists. If you do not need it, leave the parameter out. Do not call the function.
""",
    "interactor": f"""\
The problem above is interactive. Write the judge's side of it, as one Python 3 function:

def interact(inp, sol):

`inp` reads the hidden input, and `sol` reads what the contestant prints.
{_READER}\
`sol.send(*values)` sends the contestant one line; it gets nothing else.
Call `sol.count(limit)` for each query, and set `sol.queries = 0` for each test case.
Reject with `assert condition, "reason"`, and return nothing. Do not call the function.
""",
    "description": """\
Describe the valid inputs of the problem above, with every constraint, as one Python 3 function:

def describe(io):

It serves both to generate and to validate inputs. Each call stands for the next part of the input,
returns its value, and takes name="..." too. Bounds are inclusive. Use no other source of values.
These share a line until io.newline():
  io.int(low, high, total=None, where=None)   `total` bounds its sum over all test cases
  io.real(low, high, digits=6), io.choice(options), io.string(length or (low, high), alphabet)
These end their line:
  io.ints(length, low, high, distinct=False, sorted=False, sum=None, where=None)
  io.permutation(n), io.grid(rows, columns, alphabet), io.matrix(rows, columns, low, high)
  io.tree(n, weight=None)   n - 1 edges; a weight is (low, high)
  io.graph(n, m, weight=None, connected=False, directed=False, acyclic=False, simple=True)
  io.rows(count, lambda i: ..., distinct=False)   one line for each call of the function
`for _ in io.cases(low, high):` is a line with the number of test cases, and then each of them.
`io.require(condition, "reason")` is any other rule. Inputs that break it are thrown away, so
prefer a bound that depends on earlier values.
If the problem is interactive, describe the hidden input that the judge would need for a test.
""",
}
_BESIDE: dict[Role, str] = {
    "description": "Complete this draft. It does not yet enforce the sentences in UNREAD:",
    "interactor": "The hidden input has the format that this function reads:",
}
_AFRESH = """\
Another program for this task exists, and may be wrong. Read the statement again, word by word.
If there are two simple ways to do the task, take the one that comes to your mind second.
"""
_FORM = "Reply with the whole program in one fenced block that names its language.\n"


def first_prompt(
    role: Role, statement: str, samples: Sequence[SampleText], description: str, *, afresh: bool
) -> str:
    """A further program is asked for `afresh`: it must not see the one that it is to judge."""
    parts, stated = [statement.strip()], " ".join(statement.split())
    for sample in samples:
        is_short = len(sample.input) + len(sample.answer or "") <= _LONGEST_SAMPLE
        if is_short and sample.answer and " ".join(sample.input.split()) not in stated:
            parts.append(f"A sample input:\n{sample.input}\nIts output:\n{sample.answer}")
    parts += ["---", _TASKS[role]]
    if description and role in _BESIDE:
        parts.append(f"{_BESIDE[role]}\n\n{description}")
    return "\n\n".join(part.strip() for part in [*parts, *[_AFRESH] * afresh, _FORM]) + "\n"


def next_prompt(first: str, code: str, objection: str) -> str:
    earlier = f"Your last program was:\n\n{code}\n\n" if code else ""
    return f"{first}\n{earlier}Your last reply was of no use: {objection}\nTry again. {_FORM}"
