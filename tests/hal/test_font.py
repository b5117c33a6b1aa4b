import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from parlor_hal.font import Font

rows = st.integers(1, 6).flatmap(
    lambda n: st.lists(st.text("#.", min_size=n, max_size=n), min_size=2, max_size=2)
)


@given(st.dictionaries(st.characters(), rows, min_size=1))
def test_glyphs_read_back_as_drawn(glyphs):
    names = " ".join(f"U+{ord(character):04X}" for character in glyphs)
    grid = "\n".join(" ".join(glyph[row] for glyph in glyphs.values()) for row in range(2))
    font = Font(f"; a comment\nheight 2\nascent 1\n\n= {names}\n{grid}\n")
    for character, glyph in glyphs.items():
        assert np.array_equal(font.glyph(character), [[cell == "#" for cell in row] for row in glyph])
    assert font.render("".join(glyphs)).shape == (2, font.width("".join(glyphs)))


def test_a_missing_letter_is_a_question_mark():
    font = Font("height 1\nascent 1\n\n= ? A\n#. .##")
    assert font.render("Aß").tolist() == [[False, True, True, True, False]]


def test_a_ragged_glyph_is_named():
    with pytest.raises(ValueError, match="glyph A"):
        Font("height 2\nascent 1\n\n= A\n#.\n#")
