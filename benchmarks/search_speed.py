"""How many inputs a second `judge stress` tries, beside a bare loop that only starts the programs.

The bare loop is given its input, sets no limits, and runs one program at a time. The last
column is for one job in the sandbox.
"""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

SECONDS, BARE_SECONDS = 4, 2
REPEATS = 3
DESCRIPTION = """\
def describe(io):
    n = io.int(1, 30)
    io.newline()
    io.ints(n, 1, 10**6)
"""
PYTHON = "input()\nprint(sum(map(int, input().split())))\n"
CPP = """\
#include <iostream>
int main() {
    long long n, x, sum = 0;
    for (std::cin >> n; n-- && std::cin >> x;) sum += x;
    std::cout << sum << '\\n';
}
"""
JAVA = """\
class Main {
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long sum = 0;
        for (int n = in.nextInt(); n > 0; n--) sum += in.nextLong();
        System.out.println(sum);
    }
}
"""


def bare_rate(command: list[str]) -> float:
    started, pairs = time.monotonic(), 0
    while time.monotonic() - started < BARE_SECONDS:
        pairs += 1
        for _ in range(2):
            subprocess.run(command, input=b"3\n1 2 3\n", capture_output=True, check=True)
    return pairs / (time.monotonic() - started)


def judge_rate(source: Path, jobs: int, *flags: str) -> float:
    reference = source.with_stem("reference")
    reference.write_text(source.read_text())
    command = [sys.executable, "-m", "judge", "stress", source.name, "--brute", reference.name]
    command += ["--interpreter", sys.executable, "--jobs", str(jobs), "--seconds", str(SECONDS)]
    done = subprocess.run(
        [*command, *flags, "--json", "-"], cwd=source.parent, capture_output=True, check=True
    )
    report = json.loads(done.stdout)
    return float(report["runs"] / report["seconds"])


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        python, cpp, java, binary = (Path(name, file) for file in ("a.py", "a.cpp", "a.java", "a"))
        Path(name, "input.py").write_text(DESCRIPTION)
        python.write_text(PYTHON)
        cpp.write_text(CPP)
        java.write_text(JAVA)
        subprocess.run(["g++", "-O2", "-o", binary, cpp], check=True)
        subprocess.run(["javac", java], check=True)
        bare_commands = {
            python: [sys.executable, str(python)],
            cpp: [str(binary)],
            java: ["java", "-cp", name, "Main"],
        }
        titles = ("bare loop", "one job", "two jobs", "confined")
        print(f"{'inputs a second':<16}" + "".join(f"{title:>10}" for title in titles))
        for source, bare in bare_commands.items():
            rates = [
                (
                    bare_rate(bare),
                    judge_rate(source, 1),
                    judge_rate(source, 2),
                    judge_rate(source, 1, "--sandbox"),
                )
                for _ in range(REPEATS)
            ]
            medians = "".join(f"{median(column):>10.0f}" for column in zip(*rates, strict=True))
            print(f"{source.name:<16}{medians}")


if __name__ == "__main__":
    main()
