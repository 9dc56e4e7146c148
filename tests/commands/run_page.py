"""Runs the examples of one page of the docs in the current folder, and checks what they print.

A block with title="FILE" is saved as that file, or if it is a diff, applied to it. A `console`
block is run, and a line of three dots in it stands for any lines. A `pycon` block is a doctest.
With --show, the whole output of each command is printed, for use in the page.
"""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

FENCE = re.compile(r'^```(\w*)(?: title="(.*?)")?\n(.*?)^```$', re.M | re.S)
FIGURE = r"\b[0-9a-f]{7}\b|[-±]?\d[\d.,]*(?: to [\d.]+)?(?: (?:[nµm]?s|[kMG])\b)?"


def outline(line: str) -> str:
    """What stays the same in a line that has timings, or counts that depend on timings."""
    return " ".join(re.sub(FIGURE, "N", line.split(";")[0]).split())


def has_expected_lines(expected: str, printed: str, varies: bool) -> bool:
    settle = outline if varies else str.rstrip
    pattern = "".join(
        r"(?:.*\n)*" if line == "..." else re.escape(settle(line)) + r"\n"
        for line in expected.splitlines()
    )
    return bool(re.fullmatch(pattern, "".join(settle(x) + "\n" for x in printed.splitlines())))


class Shell:
    def __init__(self) -> None:
        self.status = 0

    def check(self, command: str, expected: str) -> None:
        is_timed = re.search("gridpath (bench|compare)", command)
        clock = {"LD_PRELOAD": os.environ["IDLE_CLOCK"]} if is_timed else {}
        if command.startswith("cd "):
            os.chdir(shlex.split(command)[1])
            return
        run = subprocess.run(
            ["bash", "-c", f"(exit {self.status}); {command}"],
            env=os.environ | clock,
            capture_output=True,
            text=True,
        )
        self.status = run.returncode
        if "--show" in sys.argv:
            print(f"$ {command}\n{run.stdout}{run.stderr}", end="")
            return
        fails = bool(re.search("^FAIL", expected, re.M))
        varies = is_timed or re.search(r"fuzz|stress.*--time|pytest", command)
        varies = varies or (".py" in command and "PASS" in expected)
        assert (
            expected.strip() != "..."
            and run.returncode in ((1, 3) if fails else (0,))
            and has_expected_lines(expected, run.stdout, bool(varies))
        ), f"$ {command}\n{run.stdout}{run.stderr}(status {run.returncode}), unlike:\n{expected}"


def apply_diff(file: Path, diff: str) -> None:
    text = file.read_text()
    for old, new in re.findall(r"((?:^-.*\n)+)((?:^\+.*\n)+)", diff, re.M):
        old, new = (re.sub("^.", "", lines, flags=re.M) for lines in (old, new))
        assert text.count(old) == 1, f"{file} does not have this just once:\n{old}"
        text = text.replace(old, new)
    file.write_text(text)


def main(page: Path) -> None:
    shell, session = Shell(), ""
    for language, title, text in FENCE.findall(page.read_text("utf-8")):
        if language == "console":
            for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", text, re.M):
                shell.check(command, expected)
        elif language == "pycon":
            session += text + "\n"
        elif language == "diff":
            apply_diff(Path(title), text)
        elif title:
            Path(title).parent.mkdir(parents=True, exist_ok=True)
            Path(title).write_text(text)
        else:
            # The commands that build gridpath and start these tests have tests of their own.
            assert text.startswith("scripts/run "), f"this block is never run:\n{text}"
    examples = doctest.DocTestParser().get_doctest(session, {}, page.name, str(page), 0)
    assert not doctest.DocTestRunner().run(examples).failed


main(Path(sys.argv[1]))
