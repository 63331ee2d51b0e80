"""The music. It keeps to C and its near keys, like the effects, and to a small speaker's range."""

from firmware.model.sounds import BREATHS_IN_A_TIPTOE, LOOP_SECONDS
from sounds.score import Part, Score

CELESTA, GLOCKENSPIEL, MARIMBA, TREMOLO, PIZZICATO, HARP = 8, 9, 12, 44, 45, 46
STRINGS, TRUMPET, TROMBONE, HORN, CLARINET, FLUTE = 48, 56, 57, 60, 71, 73

CHORDS = {
    "C": ("C4", "E4", "G4"),
    "Cm": ("C4", "Eb4", "G4"),
    "Dm": ("D4", "F4", "A4"),
    "E": ("B3", "E4", "G#4"),
    "Em": ("B3", "E4", "G4"),
    "F": ("C4", "F4", "A4"),
    "Fm": ("C4", "F4", "Ab4"),
    "G": ("B3", "D4", "G4"),
    "Am": ("A3", "C4", "E4"),
}


def accompany(chords: str, figure: str) -> str:
    """The same figure on each chord, whose notes are {0}, {1} and {2} from the lowest."""
    return " | ".join(figure.format(*CHORDS[chord]) for chord in chords.split())


def lullaby() -> Score:
    """A slow waltz: a celesta sings two verses, and a flute answers."""
    verses = """
        G5:1.5 E5:.5 C5 | D5:2 G5 | A5:1.5 F5:.5 C5 | E5:3 |
        E5 A5 G5 | F5:1.5 E5:.5 C5 | D5 F5 E5 | D5:3 |
        G5:1.5 E5:.5 C5 | D5:2 G5 | A5:1.5 F5:.5 C5 | E5:2 G5 |
        A5 C6 A5 | G5:1.5 F5:.5 D5 | E5:2 D5 | C5:3
    """
    answer = "C5 E5 A5 | G5:2 E5 | F5 A5 F5 | E5:2 C5 | D5 F5 A5 | E5:2 C5 | A4 C5 F5 | D5:2 -"
    chords = "C G F C Am F Dm G  C G F C F G C C  Am Em F C Dm Am F G"
    parts = (
        Part(CELESTA, 84, f"{verses} | -:24"),
        Part(FLUTE, 56, f"-:48 | {answer}", held=0.95),
        Part(HARP, 56, accompany(chords, "{0} {1} {2}")),
    )
    return Score(0.8, parts)


def tiptoe(unrest: int) -> Score:
    """Two bars to each of the dragon's breaths, so it hurries as he does, and gains a part."""
    theme = """
        A4 - C5 - | E5:.5 D#5:.5 E5 C5 - | D5 - F5 - | E5:.5 D5:.5 B4 G#4 - |
        A4 - C5 - | F5:.5 E5:.5 F5 A5 - | G#5 E5 D5 B4 | A4 - - - |
        E5 - G5 - | D5:.5 C#5:.5 D5 B4 - | C5 - E5 - | B4:.5 A#4:.5 B4 G#4 - |
        A4 C5 F5 - | F5 D5 A4 - | G#4 B4 D5 F5 | E5 - - -
    """
    chords = "Am Am Dm E Am F E Am  C G Am E F Dm E E"
    parts = (
        Part(CLARINET, 68, theme, held=0.4),
        Part(PIZZICATO, 76, accompany(chords, "{0} {2} {1} {2}")),
        Part(MARIMBA, 58, accompany(chords, "-:.5 {1}+{2}:.5 " * 4)),
        Part(TREMOLO, 58, accompany(chords, "{1}+{2}:4")),
    )
    seconds = BREATHS_IN_A_TIPTOE * LOOP_SECONDS[f"snore{unrest}"]
    return Score(seconds / parts[0].beats, parts[: 1 + unrest])


def won() -> Score:
    """A march. It follows the fanfare, and its last chord comes as the strip turns to gold."""
    tune = "-:10 | E5 E5:.5 F5:.5 G5 E5 | F5 A5 C6 A5 | G5 E5 C5 E5 | D5 G5 A5 B5 | C6:7 -:3"
    band = accompany("C F C G", "{0} {1}+{2} {0} {1}+{2}")
    parts = (
        Part(TRUMPET, 84, tune, held=0.8),
        Part(GLOCKENSPIEL, 54, tune),
        Part(HORN, 76, f"-:10 | {band} | C4+E4+G4:8 -:2", held=0.7),
    )
    return Score(0.25, parts)


def robbed() -> Score:
    """The thieves skip home to their tiptoe theme, now in the major. It is timed as `won` is."""
    tune = (
        "-:10 | C5 E5 G5:.5 F#5:.5 G5 | F5 A5 C6:.5 B5:.5 C6 | G5 E5 C6 G5 | B5 G5 A5 B5 | C6:7 -:3"
    )
    band = accompany("C F C G", "{0} {1}+{2} {0} {1}+{2}")
    parts = (
        Part(FLUTE, 92, tune, held=0.75),
        Part(CELESTA, 80, tune),
        Part(PIZZICATO, 88, f"-:10 | {band} | C4+G4 -:9"),
        Part(STRINGS, 76, "-:26 | C4+G4+E5:6 -:4"),
    )
    return Score(0.25, parts)


def woken() -> Score:
    """He stomps about while the flames die down, and the embers get a kind last chord."""
    tune = "-:8 | G4 Eb4 C4 Eb4 | Ab4:1.5 G4:.5 F4:2 | G4 Eb4 C4 Eb4 | F4 Eb4 D4:2 | C4:4 -:4"
    band = accompany("Cm Fm Cm G", "{0} {1}+{2} {0} {1}+{2}")
    parts = (
        Part(TROMBONE, 84, tune, held=0.8),
        Part(PIZZICATO, 80, f"-:8 | {band} | -:8"),
        Part(CELESTA, 84, "-:24 | C5:.5 E5:.5 G5:.5 C6:3.5 -:3"),
    )
    return Score(0.375, parts)
