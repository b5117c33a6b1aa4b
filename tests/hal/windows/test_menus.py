import pytest


@pytest.mark.parametrize(
    "script",
    [
        'click "Options"\nclick "Speed"\nclick "Fast"',
        "key alt+o\nkey s\nkey f",
        "key alt\nkey o\nkey S\nkey down\nkey enter",
        "key f10\nkey right\nkey down\nkey up\nkey up\nkey right\nkey up\nkey enter",
        "stick up\nstick right\nfire\n" + "stick down\n" * 5 + "fire\nstick down\nfire",
        "console start\nstick right\nstick down\nstick up\nstick up\nstick right\nstick down\nfire",
        "mousedown 40 50\nmove 100 50\nframes 1\nmove 100 160\nframes 1\nmouseup 230 180\nframes 2",
    ],
)
def test_every_way_leads_to_an_item_of_a_submenu(game, shop, script):
    game.run(script)
    assert shop.commands == ["fast"]
    assert shop.actions == []
    assert not game.machine.modal


def test_esc_closes_one_level(game):
    game.run("key alt+o\nkey s\nkey esc")
    assert game.shows("Speed")
    assert not game.shows("Slow")
    game.run("key esc")
    assert not game.shows("Speed")
    assert game.machine.modal
    game.run("key esc")
    assert not game.machine.modal


def test_the_stick_finds_its_way_back_down(game, shop):
    game.run("stick up\nfire\nstick up\nstick down\nfire")
    assert shop.actions == [("activate", "6-0", None)]


def test_a_click_elsewhere_only_closes_the_menu(game, shop):
    game.run('click "File"\nclick "Deal"')
    assert not game.machine.modal
    assert shop.actions == []


def test_a_grey_item_does_nothing_and_an_unknown_letter_beeps(game, shop):
    game.run('key ctrl+p\nclick "File"\nclick "Print"\nwait 0.2')
    game.sound()
    game.run("key q")
    assert game.sound().any()
    assert shop.commands == []


def test_items_change_between_openings(game):
    game.run("key alt+o")
    assert not game.shows("[checked]")
    game.run("key t\nkey alt+o")
    assert game.shows("[checked] Tick")


def test_an_ampersand_in_a_name_shows(game):
    game.run("key alt+f")
    assert game.shows("1 Tom & Jerry")


def test_the_menus_work_from_another_window_but_not_from_a_dialog(game, shop):
    game.run("key ctrl+tab\nkey alt+o\nkey t\nkey f2\nkey ctrl+o\nkey esc")
    assert shop.commands == ["tick", "form"]


def test_a_letter_typed_with_altgr_is_no_mnemonic(game, shop):
    game.run("keydown d\nletters ð\nkeyup d\nframes 2")
    assert shop.actions == [("text", "6-0", "ð")]


def test_the_reader_follows_the_selection(game):
    game.run("key alt+f\nkey down\nkey down")
    assert "Print, menu item, unavailable" in game.spoken()
