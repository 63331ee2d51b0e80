"""`make lint` holds the layers. Here, it is shown to notice each way of breaking them."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
LAYERS = "A part imports only from the layers beneath it"
GAMES = "Only the registry imports a game, and no game imports another"
CIRCLE = "No circle among files or folders"
RULES = "The rules know nothing of the box"


def test_at_most_four_modules_lie_loose():
    assert len(list(ROOT.glob("firmware/*.py"))) <= 4


@pytest.mark.parametrize(
    ("file", "imported", "contract"),
    [
        ("firmware/model/dial.py", "firmware.core.box", LAYERS),
        ("firmware/audio/svox.py", "firmware.storage.lock", LAYERS),
        ("firmware/modes/quiz/mode.py", "firmware.modes.reflex.mode", GAMES),
        ("firmware/modes/quiz/mode.py", "firmware.modes.registry", GAMES),
        ("firmware/storage/lock.py", "firmware.modes.quiz.mode", GAMES),
        ("firmware/audio/svox.py", "firmware.audio.voice", CIRCLE),
        ("game/race.py", "firmware.base.clock", RULES),
    ],
)
def test_a_wrong_import_is_found_even_if_it_is_only_for_types(file, imported, contract, tmp_path):
    for folder in ("game", "firmware"):
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    (tmp_path / "tests").mkdir()
    for name in ("pyproject.toml", "tests/__init__.py", "tests/import_contracts.py"):
        shutil.copy(ROOT / name, tmp_path / name)
    with (tmp_path / file).open("a") as source:
        source.write(f"if TYPE_CHECKING:\n    import {imported}\n")
    linter = Path(sys.executable).with_name("lint-imports")
    result = subprocess.run([linter], cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 1
    assert f"{contract} BROKEN" in result.stdout
