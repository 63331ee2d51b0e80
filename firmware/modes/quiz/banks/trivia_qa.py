"""OpenTriviaQA: "#Q" and a question, "^" and the right answer, then lettered choices."""

import re
from collections.abc import Iterator

from firmware.base.refusals import at_line
from firmware.base.text import tidy
from firmware.modes.quiz.banks.question import Entry, Skipped, cause, entry


def is_trivia_qa(lines: list[str]) -> bool:
    return {line[:2] for line in lines[:100]} >= {"#Q", "^ "}


def trivia_qa_entries(lines: list[str]) -> Iterator[Entry]:
    starts = [at for at, line in enumerate(lines) if line.startswith("#Q")]
    for start, end in zip(starts, [*starts[1:], len(lines)], strict=True):
        question, _, rest = "".join(lines[start:end]).removeprefix("#Q").partition("\n^")
        answer, *choices = map(tidy, re.split(r"\n[A-Z] ", rest))
        place = at_line(start + 1)
        if choices and answer not in choices:
            yield Skipped(place, cause("no_such_choice"))
        else:
            yield entry(place, question, answer, (each for each in choices if each != answer))
