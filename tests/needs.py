"""Tools that not every machine has."""

import os

import pytest


def needs(present, what):
    """Skips, saying what is missing. CI installs everything, so there it fails instead."""
    if present:
        return
    if os.environ.get("CI"):
        pytest.fail(f"CI must provide {what}")
    pytest.skip(f"needs {what}")
