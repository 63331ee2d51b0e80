"""What a state directory holds."""

from contextlib import closing

from firmware.storage.archive import Archive


def entries_in(state_dir):
    """Of all the games that can be read."""
    with closing(Archive(state_dir)) as archive:
        return [record.entry() for record in filter(None, map(archive.read, archive.numbers))]
