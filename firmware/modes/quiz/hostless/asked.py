"""One question as the box reads it."""

from typing import NamedTuple, Self

from firmware.base.languages import FALLBACK
from firmware.base.words import Line, Quote, line, spoken
from firmware.modes.quiz.choices import ALL, lateness
from firmware.modes.quiz.kit import Kit

UNREADABLE = line("hostless.unreadable")


class Asked(NamedTuple):
    number: int
    question: Quote
    choices: tuple[Quote, ...]  # in the order of reading
    answer: int  # an index into them

    @classmethod
    def from_kit(cls, kit: Kit, index: int, number: int, seed: int) -> Self:
        choices, answer = kit.choices(index, seed)
        return cls(number, kit.question(index), tuple(choices), answer)

    def question_line(self) -> Line:
        """Without a warning of "All of the above", a table would slap on the first true choice."""
        text = _aloud(self.question)
        for choice in self.choices:
            if lateness(choice.texts[FALLBACK]) == ALL:
                return line("hostless.question_with_all", text=text, last=_aloud(choice))
        return line("hostless.question", text=text)

    def choice_line(self, choice: int) -> Line:
        is_last = choice == len(self.choices) - 1
        key = "hostless.last_choice" if is_last else "hostless.choice"
        return line(key, text=_aloud(self.choices[choice]))

    def answer_line(self) -> Line:
        return line("hostless.answer", text=_aloud(self.choices[self.answer]))

    def lines(self) -> tuple[Line, ...]:
        return self.question_line(), *map(self.choice_line, range(len(self.choices)))


def _aloud(text: Quote) -> Quote | Line:
    """Never a blank, even for a choice such as "?", or if SVOX fails."""
    sayable = all(spoken(text, language) for language in text.texts)
    return Quote(text.texts, UNREADABLE) if sayable else UNREADABLE
