"""`dodobox questions`: check a bank and list it."""

import json
from pathlib import Path

import click
from msgspec.structs import asdict

from firmware.base.languages import FALLBACK
from firmware.base.options import json_option, language_option
from firmware.base.refusals import advising_in
from firmware.base.text import tidy
from firmware.base.words import Language
from firmware.model.settings import Settings
from firmware.modes.quiz.banks.family import FAMILY, family_questions
from firmware.modes.quiz.banks.files import read_bank
from firmware.modes.quiz.banks.question import Bank, Question


@click.command("questions")
@click.argument("file")
@language_option
@json_option
def questions_command(
    settings: Settings, file: str, language: Language | None, as_json: bool
) -> None:
    """Check a bank of questions for the quiz, and list it.

    FILE is "family", or a CSV, .xlsx or .ods file with the columns Question, Answer, Wrong 1...,
    or a file from Kahoot, OpenQuizzDB or Open Trivia DB, or in Aiken's format.
    """
    bank = _find_bank(file, language or settings.box.language)
    for question in bank.questions:
        click.echo(json.dumps(asdict(question)) if as_json else _listed(question))
    for place, cause in bank.skipped:
        click.echo(tidy(f"{file}, {place.english}: skipped: {cause.english}"), err=True)
    if bank.skipped or not as_json:
        click.echo(_summary(bank), err=as_json)


def _find_bank(file: str, language: Language) -> Bank:
    if file.lower() == FAMILY:
        editions = family_questions()
        return Bank(editions.get(language, editions[FALLBACK]))
    with advising_in(language):
        return read_bank(Path(file))


def _listed(question: Question) -> str:
    wrong = f"  (not: {' | '.join(question.wrong)})" if question.wrong else ""
    return f"{question.question}  {click.style(question.answer, bold=True)}{wrong}"


def _summary(bank: Bank) -> str:
    count = len(bank.questions)
    summary = f"{count} question" if count == 1 else f"{count} questions"
    if open_ended := sum(not question.wrong for question in bank.questions):
        summary += f", {open_ended} with no wrong answers (for a host only)"
    return f"{summary}; {len(bank.skipped)} skipped." if bank.skipped else f"{summary}."
