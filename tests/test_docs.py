"""The manual's examples run, and its links lead somewhere."""

import dataclasses
import doctest
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import game

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
API = (ROOT / "docs/api.md").read_text("utf-8")


def test_the_api_examples_run():
    examples = "\n".join(re.findall(r"```pycon\n(.*?)```", API, re.DOTALL))
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(examples, {}, "api.md", None, 0)
    )
    assert result.attempted > 20
    assert not result.failed


@pytest.mark.parametrize("module", [game, game.dinner, game.dragon, game.quiz, game.reflex])
def test_the_api_page_has_every_public_name_and_each_moves_fields(module):
    assert [name for name in module.__all__ if not re.search(rf"`{name}\b", API)] == []
    for name in set(module.__all__) - {"State", "View", "Options", "Move", "Race", "Answer"}:
        if dataclasses.is_dataclass(kind := getattr(module, name)):
            assert f"`{name}({', '.join(f.name for f in dataclasses.fields(kind))})`" in API


def test_the_example_game_needs_only_its_three_files_and_one_line(tmp_path):
    for folder in ("game", "firmware"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copytree(ROOT / "config", tmp_path / "firmware/config")  # where a wheel has it
    page = (ROOT / "docs/extending.md").read_text("utf-8")
    files = re.findall(r"^`(\S+)`\n\n```\w+\n(.*?)```", page, re.DOTALL | re.MULTILINE)
    assert len(files) == 3
    for name, text in files:
        (tmp_path / name.replace("config/", "firmware/config/")).write_text(text, "utf-8")
    registry, entry = tmp_path / "firmware/modes/__init__.py", re.search(r'`(".*",)`', page)[1]
    registry.write_text(registry.read_text().replace("\n)\n", f"\n    {entry}\n)\n"))

    def dodobox(*args):
        command = [sys.executable, "-m", "firmware", *args]
        return subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()

    assert "wins!" in dodobox("demo", "--game", "sprint", "--fast")[-2]
    traces = ROOT / "tests/traces"
    saving = ("--state-dir", "state", "--json")
    dodobox("replay", traces / "late-delivery.csv", "--game", "sprint", "--seats", "1,9", *saving)
    resumed = json.loads(dodobox("replay", traces / "photo-finish.csv", *saving)[-1])
    assert resumed["scores"] == {"1": 2, "9": 1}


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for link in re.findall(r"\]\((?!http)(\S+?)\)", page.read_text("utf-8")):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link
