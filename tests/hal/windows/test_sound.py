import io
import wave

import numpy as np
import pytest

from parlor_hal import LimitError, Voice


@pytest.fixture
def game(play, shop):
    return play(shop.main)


def wav(width, channels, rate):
    tone = np.sin(np.arange(rate // 2) * 2 * np.pi * 440 / rate).repeat(channels)
    with wave.open(file := io.BytesIO(), "wb") as writer:
        writer.setparams((channels, width, rate, 0, "NONE", ""))
        writer.writeframes((tone * 64 + 128).astype("u1") if width == 1 else (tone * 16384).astype("i2"))
    return file.getvalue()


@pytest.mark.parametrize("form", [(1, 1, 11025), (2, 2, 22050), (2, 1, 44100)])
def test_a_wave_file_keeps_its_pitch_level_and_length(game, form):
    game.sound()
    game.machine.play(wav(*form))
    game.frames(60)
    heard = game.sound()[:, 0]
    assert np.abs(np.fft.rfft(heard, 44100)).argmax() == 440
    assert heard[:22000].max() == pytest.approx(0.5, abs=0.03)
    assert not heard[22100:].any()


@pytest.mark.parametrize("sound", [b"", b"RIFF nonsense", wav(2, 1, 8000)[:30], np.zeros((9, 2))])
def test_what_cannot_be_played_is_refused(game, sound):
    with pytest.raises(LimitError, match="a sound"):
        game.machine.play(sound)


def test_a_remark_is_spoken_in_its_voice(game):
    game.machine.say("Five count!", Voice(pitch=180))
    game.frames(3)
    assert game.machine.speaking
    assert game.sound().any()
    assert game.said == [("Five count!", Voice(pitch=180))]
    game.machine.hush()
    assert not game.machine.speaking
