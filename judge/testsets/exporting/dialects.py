"""The versions of the ICPC package format. No one of them is read rightly by every program."""

from typing import NamedTuple


class Dialect(NamedTuple):
    name: str
    readers: str
    validator_folder: str
    statement_folder: str = "statement"
    group_file: str = "testdata.yaml"


# problemtools takes each entry of output_validator/ for a program, and refuses "2025-09".
DRAFT = Dialect("2023-07-draft", "problemtools and Kattis", "output_validator/validator")
STANDARD = Dialect(
    "2025-09", "readers of version 2025-09", "output_validator", group_file="test_group.yaml"
)
# The legacy version. DOMjudge reads flags only in problem.yaml, and flattens a validator.
DOMJUDGE = Dialect("domjudge", "DOMjudge", "output_validators/validator", "problem_statement")
DIALECTS = {dialect.name: dialect for dialect in (DRAFT, STANDARD, DOMJUDGE)}
