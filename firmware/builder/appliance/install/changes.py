"""The four things that the installer can do. Each can say what it will do beforehand."""

import difflib
import shlex
import shutil
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from firmware.base.errors import UserError
from firmware.base.files import write_whole
from firmware.builder.appliance.install.environment import make_movable
from firmware.builder.appliance.system import PROGRAM, System

NEW, OLD = f"{PROGRAM}.new", f"{PROGRAM}.old"  # either may be a part of a program
KEPT = f"{PROGRAM}.kept"  # the whole of the last good one, while an upgrade is on trial


@dataclass(frozen=True)
class Write:
    name: str
    text: str
    mode: int = 0o644

    def describe(self, system: System) -> str:
        if not system.has(self.name):
            return f"Create {self.name}"
        before, after = system.read(self.name).splitlines(), self.text.splitlines()
        differences = list(difflib.unified_diff(before, after, n=0))[2:]
        lines = [f"    {line}" for line in differences if not line.startswith("@@")]
        heading = f"Edit {self.name}, keeping a copy as {next_backup(system, self.name)}"
        return "\n".join([heading, *lines]).encode("utf-8", "replace").decode()

    def apply(self, system: System) -> None:
        path = system.path(self.name)
        if path.exists():
            backup = system.path(next_backup(system, self.name))
            write_whole(backup, path.read_bytes(), mode=self.mode & 0o644)
        write_whole(path, self.text.encode("utf-8", "surrogateescape"), mode=self.mode)


@dataclass(frozen=True)
class Remove:
    name: str

    def describe(self, system: System) -> str:
        return f"Remove {self.name}"

    def apply(self, system: System) -> None:
        remove(system.path(self.name))


@dataclass(frozen=True)
class Run:
    command: tuple[str, ...]
    or_else: str | None = None  # what is lost if it fails; None stops the installer

    def describe(self, system: System) -> str:
        return f"Run {shlex.join(self.command)}"

    def apply(self, system: System) -> None:
        try:
            system.run(*self.command)
        except UserError:
            if self.or_else is None:
                raise
            print(f"    That failed, so {self.or_else}.")


@dataclass(frozen=True)
class PlaceProgram:
    venv: Path

    def describe(self, system: System) -> str:
        return f"{'Replace' if system.has(PROGRAM) else 'Put'} the program in {PROGRAM}"

    def apply(self, system: System) -> None:
        home, new, old = map(system.path, (PROGRAM, NEW, OLD))
        remove(new)
        remove(old)
        shutil.copytree(self.venv, new, symlinks=True)
        make_movable(new)
        system.run("sync")  # or a pulled plug could leave the new names on empty files
        if home.exists():
            home.rename(old)
        new.rename(home)
        remove(old)


Change = Write | Remove | Run | PlaceProgram


def backup_name(name: str, number: int) -> str:
    """Beside the original, where a laptop can reach it if the Pi no longer boots."""
    return f"{name}.backup-{number}"


def next_backup(system: System, name: str) -> str:
    names = (backup_name(name, number) for number in count(1))
    return next(backup for backup in names if not system.has(backup))


def remove(path: Path) -> None:
    if path.is_dir() and not path.is_symlink():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)
