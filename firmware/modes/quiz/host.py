"""Quiz on the host's page: its settings, and the shelf of banks."""

from pathlib import Path

from msgspec.structs import replace

from firmware.base.words import Language
from firmware.modes.framework.host import (
    HostReply,
    HostRequest,
    HostRoute,
    HostSetting,
    HostTools,
    NamedValue,
)
from firmware.modes.quiz import uploads
from firmware.modes.quiz.banks.family import FAMILY
from firmware.modes.quiz.banks.files import MAX_BYTES, MAX_QUESTIONS
from firmware.modes.quiz.kit import MOST_CHOICES
from firmware.modes.quiz.settings import QuizSettings
from firmware.modes.quiz.shelf import MAX_BANKS, Shelf

BANK_LIMITS = {
    "banks": MAX_BANKS,
    "bytes": MAX_BYTES,
    "questions": MAX_QUESTIONS,
    "wrong": MOST_CHOICES - 1,
}


def _banks_by_name(state_dir: Path, _: Language) -> dict[str, NamedValue]:
    shelf = Shelf(state_dir)
    uploaded = {key: NamedValue(str(shelf.path(key)), name) for key, name in shelf.names().items()}
    return {"none": NamedValue(""), FAMILY: NamedValue(FAMILY)} | uploaded


def _teams_by_name(_state_dir: Path, _: Language) -> dict[str, NamedValue]:
    return {str(teams): NamedValue(teams) for teams in (0, 2, 3, 4, 5)}


def _starting_afresh(route: HostRoute[QuizSettings]) -> HostRoute[QuizSettings]:
    """A bank that has just been uploaded starts from the top, even if the box knew it."""

    def answer(request: HostRequest[QuizSettings]) -> HostReply:
        reply = route.answer(request)
        return replace(reply, from_the_top="questions" in reply.changes)

    return route if route.path == "/banks/remove" else replace(route, answer=answer)


HOST_TOOLS = HostTools[QuizSettings](
    settings=(
        HostSetting("questions", named_values=_banks_by_name),
        HostSetting("show_choices"),
        HostSetting("read_aloud"),
        HostSetting("teams", named_values=_teams_by_name),
        HostSetting("buzzers"),
        HostSetting("target"),
        HostSetting("every_question"),
        HostSetting("penalty"),
        HostSetting("answer_seconds"),
        HostSetting("lockout_seconds"),
        HostSetting("choice_seconds"),
    ),
    routes=tuple(map(_starting_afresh, uploads.ROUTES)),
    page_data={"bank_limits": BANK_LIMITS},
)
