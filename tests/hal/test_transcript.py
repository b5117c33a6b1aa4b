from hypothesis import given
from hypothesis import strategies as st

from parlor_hal.transcript import Transcript


def write(screen, x, y, text):
    screen.text(x, y, text, [8] * len(text), 8)


def test_lines_keep_their_order_and_columns():
    screen = Transcript(320, 200)
    write(screen, 80, 16, "RIGHT")
    write(screen, 0, 0, "TOP")
    write(screen, 16, 17, "LEFT")
    screen.label(8, 40, 30, 40, "10♥")
    assert screen.lines() == ["TOP", "  LEFT    RIGHT", " [10♥]"]


def test_a_lifted_card_keeps_its_place_in_the_hand():
    screen = Transcript(320, 200)
    for x, y, card in [(0, 100, "A"), (40, 90, "B"), (80, 100, "C")]:
        screen.label(x, y, 40, 60, card)
    assert screen.lines() == ["[A]  [B]  [C]"]


def test_what_is_covered_is_gone():
    screen = Transcript(320, 200)
    write(screen, 0, 0, "HALF HIDDEN TEXT")
    screen.cover(40, 0, 48, 8)
    screen.label(0, 50, 40, 40, "under")
    screen.label(100, 50, 40, 40, "peeping")
    screen.cover(0, 50, 135, 40)
    assert screen.lines() == ["HALF        TEXT", " " * 16 + "[peeping]"]
    assert screen.find("peeping") == (137, 70)
    assert screen.find("under") is None


def test_a_click_prefers_the_whole_phrase():
    screen = Transcript(320, 200)
    write(screen, 0, 0, "Gin")
    write(screen, 0, 20, "You have gin now")
    write(screen, 0, 40, "Begin")
    assert screen.find("GIN") == (12, 4)
    assert screen.find("have") == (52, 24)


def test_words_are_found_across_lines_in_any_case():
    screen = Transcript(320, 200)
    write(screen, 0, 0, "When you are")
    write(screen, 24, 8, "READY")
    assert screen.shows("you  are ready")
    assert not screen.shows("ready when")


def test_a_screen_that_is_never_cleared_keeps_only_what_shows():
    screen = Transcript(320, 200)
    for second in range(10_000):
        write(screen, 0, 0, f"{second:05}")
    assert [phrase.text for phrase in screen.phrases()] == ["09999"]


places = st.tuples(st.integers(-60, 110), st.integers(-20, 70))


@given(st.lists(st.tuples(places, st.sampled_from(["text", "label", "cover"]), st.text(max_size=8))))
def test_whatever_is_on_show_can_be_clicked_on_the_screen(drawings):
    screen = Transcript(100, 60)
    for (x, y), kind, words in drawings:
        if kind == "text":
            write(screen, x, y, words)
        else:
            getattr(screen, kind)(x, y, 30, 20, *[words] * (kind == "label"))
    for phrase in screen.phrases():
        x, y = screen.find(phrase.text)
        assert 0 <= x < 100
        assert 0 <= y < 60
