"""Settings to draw a case for, and ways to read what was drawn."""

from io import StringIO
from pathlib import Path

import shapely
import svgelements
from msgspec.structs import replace

from firmware.settings.config_file import load_settings

ROOT = Path(__file__).parents[4]
PRESETS = {file.stem: file for file in sorted(ROOT.glob("config/presets/*.toml"))}


def preset(name="full"):
    return load_settings(PRESETS[name])


def with_strip(scales=8, **strip):
    settings = preset()
    games = {**settings.games, "dragon": replace(settings.games["dragon"], scales=scales)}
    return replace(settings, strip=replace(settings.strip, **strip), games=games)


def holes(panel):
    return [shapely.Polygon(ring) for ring in panel.shape.interiors]


def size(shape):
    left, bottom, right, top = shape.bounds
    return round(right - left, 1), round(top - bottom, 1)


def paths(svg, **options):
    drawing = svgelements.SVG.parse(StringIO(svg), **options)
    return [each for each in drawing.elements() if isinstance(each, svgelements.Path)]


def lines(path):
    """The corners of each of a path's lines, with y upwards."""
    # Python 3.13 cannot use a subpath's own iterator in a comprehension.
    subpaths = [subpath.segments(transformed=False) for subpath in path.as_subpaths()]
    return [[(step.end.x, -step.end.y) for step in subpath] for subpath in subpaths]
