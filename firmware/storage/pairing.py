"""wireless.json, which only the box and its builder may read."""

import logging
import secrets
import stat
from pathlib import Path

import msgspec

from firmware.base.errors import UserError
from firmware.base.kept import Damaged, KeptFile, kept_json
from firmware.base.ledger import LEDGER
from firmware.model.pairing import SECRET_BYTES, Pairing

FILE = "wireless.json"

log = logging.getLogger(__name__)


def mode_in(state_dir: Path) -> int:
    """An installed box's folder hands its group down: the service's user, and the builder."""
    is_shared = state_dir.exists() and state_dir.stat().st_mode & stat.S_ISGID
    return 0o640 if is_shared else 0o600


def read_pairing(state_dir: Path) -> Pairing | None:
    """Raises ValueError if the file and its spare are spoilt."""
    return _file(state_dir).load()


def load_pairing(state_dir: Path) -> Pairing:
    """Makes the secret on first use."""
    file = _file(state_dir)
    try:
        try:
            if pairing := file.load():
                return pairing
        except Damaged as error:
            log.warning("set up each wireless button again: %s", error)
        pairing = Pairing(secret=secrets.token_bytes(SECRET_BYTES))
        # A box plays on and catches up. A command must not hand out keys that are not saved.
        save = file.keep if LEDGER.is_watched(file.path) else file.write
        save(msgspec.json.encode(pairing))
    except OSError as error:
        raise UserError(f"cannot use {file.path}: {error.strerror}") from error
    return pairing


def keep_pairing(state_dir: Path, pairing: Pairing) -> None:
    _file(state_dir).keep(msgspec.json.encode(pairing))


def forget_seats(state_dir: Path) -> None:
    """The secret stays, so no button needs setting up again."""
    try:
        unseated = msgspec.structs.replace(load_pairing(state_dir), seats={})
        _file(state_dir).write(msgspec.json.encode(unseated))
    except OSError as error:
        raise UserError(f"cannot write {state_dir / FILE}: {error.strerror}") from error


def _file(state_dir: Path) -> KeptFile[Pairing]:
    return kept_json(state_dir / FILE, Pairing, mode=mode_in(state_dir))
