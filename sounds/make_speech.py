"""Makes the clips that are missing and removes the stale ones: python -m sounds.make_speech"""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import soundfile

from firmware.audio import svox
from firmware.audio.voice import SPEECH, shipped_clip
from firmware.base.languages import LANGUAGES
from firmware.base.words import Language, Quote, every_fragment, spoken
from firmware.model.sounds import LENGTHS
from firmware.modes.dinner.decks import BUILTIN, builtin_deck, builtin_languages
from firmware.modes.quiz.banks.family import family_questions
from sounds import ogg

COMPRESSION = 0.95  # about 18 kbit/s


def wanted_clips() -> dict[Path, tuple[str, Language]]:
    return {
        shipped_clip(text, language): (text, language)
        for language in LANGUAGES
        for text in sorted(every_fragment(language) | _quoted_fragments(language))
    }


def make_clip(text: str, language: Language) -> bytes:
    # Bare punctuation, such as a closing quote, gets a moment of silence.
    samples = np.array(svox.say(text, language) or [0] * svox.MARGIN, dtype=np.int16)
    return ogg.encode(samples, svox.RATE, "OPUS", COMPRESSION)


def _quoted_fragments(language: Language) -> set[str]:
    quotes = [Quote({language: text}) for text in _card_texts(language) | _quiz_texts(language)]
    return {fragment.text for quote in quotes for fragment in spoken(quote, language)}


def _card_texts(language: Language) -> set[str]:
    translated = [name for name in BUILTIN if language in builtin_languages(name)]
    cards = [card for name in translated for card in builtin_deck(name, language)]
    return {text for card in cards for text in (card.trigger, card.response)}


def _quiz_texts(language: Language) -> set[str]:
    questions = family_questions().get(language, ())
    return {text for each in questions for text in (each.question, each.answer, *each.wrong)}


def main() -> None:
    wanted, present = wanted_clips(), set(SPEECH.glob("*/*.ogg"))
    missing, stale = sorted(wanted.keys() - present), present - wanted.keys()
    if missing and not svox.installed():
        raise SystemExit("pico2wave is not installed; on Debian it is in libttspico-utils")
    with ThreadPoolExecutor(max_workers=2) as pool:
        clips = pool.map(lambda file: make_clip(*wanted[file]), missing)
        for file, clip in zip(missing, clips, strict=True):
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(clip)
    for file in stale:
        file.unlink()
    lengths = {file.stem: round(soundfile.info(file).duration, 3) for file in wanted}
    LENGTHS.write_text(json.dumps(lengths, indent=0, sort_keys=True) + "\n")
    megabytes = sum(file.stat().st_size for file in wanted) / 1e6
    print(f"{len(wanted)} clips, {megabytes:.2f} MB: made {len(missing)}, removed {len(stale)}")


if __name__ == "__main__":
    main()
