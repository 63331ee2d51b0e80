"""A dodobox command that runs on the rig's chip."""

import json
import subprocess
import sys
from contextlib import contextmanager


@contextmanager
def live(*args):
    command = [sys.executable, "-m", "firmware", *args, "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def next_event(process, kind):
    for line in process.stdout:
        if (event := json.loads(line))["event"] == kind:
            return event
    raise AssertionError(f"it ended with no {kind}: {process.stderr.read()}")
