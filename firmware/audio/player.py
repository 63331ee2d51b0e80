"""When each thing is heard: effects at once, speech in turn, and the rest lowered beneath it."""

from __future__ import annotations

from collections import deque
from typing import TYPE_CHECKING

from msgspec.structs import replace

from firmware.audio.voice import Utterance, Voice
from firmware.base.clock import ms, seconds
from firmware.base.priority import PRIORITY
from firmware.model.show import Show
from firmware.model.sounds import ATTACK_SECONDS, ENDINGS

if TYPE_CHECKING:
    from pygame.mixer import Sound

    from firmware.audio.mixer import Mixer

TICK_NS = ms(15)
DUCK_NS = ms(60)
RECOVER_NS = ms(300)


class Player:
    def __init__(self, mixer: Mixer, voice: Voice) -> None:
        self.mixer, self._voice = mixer, voice
        self._unsaid: deque[Utterance] = deque()
        self._loaded: deque[tuple[Sound, float]] = deque()  # each with the pause that follows
        self._attack_ends = self._effects_end = self._pause_ends = 0
        self._talking = False
        self._volume = self._duck = 0.0
        self._ducked_at = 0
        self._tune: str | None = None

    @property
    def speaking(self) -> bool:
        return bool(self._talking or self._loaded or self._unsaid)

    def take(self, show: Show, now_ns: int) -> None:
        self._volume = show.volume
        if show.speech and show.interrupts:
            self._drop_speech()
        if show.sounds and not self._talking:
            self._duck = 0  # an effect that has the speaker to itself is heard in full
        self.mixer.set_levels(self._volume, self._duck)
        for name in show.sounds:
            length = self.mixer.play(name)
            self._effects_end = max(self._effects_end, now_ns + seconds(length))
            self._attack_ends = max(self._attack_ends, now_ns + seconds(ATTACK_SECONDS[name]))
        self.mixer.loop(show.ambience)
        self._follow_music(show)
        for utterance in self._voice.prepare(show.speech, show.language):
            self._unsaid.append(replace(utterance, pause=utterance.pause * show.pause_scale))

    def advance(self, now_ns: int) -> int | None:
        """Does what is due, and says when to call again: None once only loops and tunes play."""
        if not PRIORITY.is_claimed:  # SDL starts no effect while it decodes
            self._load_next()
        due = self._pause_ends if self._talking else self._attack_ends
        if now_ns >= due and not self.mixer.speaking():
            self._speak_next(now_ns)
        self._fade(now_ns)

        if self._duck == 1 and now_ns < self._pause_ends and (self._loaded or not self._unsaid):
            return self._pause_ends
        if self._talking or self._duck or self._loaded or self._unsaid:
            return now_ns + TICK_NS
        return self._effects_end if now_ns < self._effects_end else None

    def close(self) -> None:
        self._drop_speech()
        self.mixer.close()

    def _follow_music(self, show: Show) -> None:
        """An ending's tune is timed to its lights, so it starts with its effect or not at all."""
        if show.music == self._tune:
            return
        self._tune = tune = show.music
        if tune and (tune not in ENDINGS or ENDINGS[tune] in show.sounds):
            self.mixer.start_tune(tune)
        else:
            self.mixer.stop_tune()

    def _drop_speech(self) -> None:
        for utterance in self._unsaid:
            utterance.clips.cancel()
        self._unsaid.clear()
        self._loaded.clear()
        self._talking = False
        self.mixer.hush()

    def _load_next(self) -> None:
        """Only one fragment ahead: decoded speech is large, and may never be said."""
        while not self._loaded and self._unsaid and self._unsaid[0].clips.done():
            utterance = self._unsaid.popleft()
            clips = utterance.clips.result()
            for count, clip in enumerate(clips, 1):
                pause = utterance.pause if count == len(clips) else 0
                self._loaded.append((self.mixer.load_speech(clip), pause))

    def _speak_next(self, now_ns: int) -> None:
        if not self._loaded:
            self._talking = self._talking and bool(self._unsaid)
            return
        speech, pause = self._loaded.popleft()
        self.mixer.speak(speech)
        self._talking = True
        self._pause_ends = now_ns + seconds(speech.get_length() + pause)

    def _fade(self, now_ns: int) -> None:
        elapsed, self._ducked_at = min(now_ns - self._ducked_at, 2 * TICK_NS), now_ns
        step = elapsed / DUCK_NS if self._talking else -elapsed / RECOVER_NS
        self._duck = min(1, max(0, self._duck + step))
        self.mixer.set_levels(self._volume, self._duck)
