import signal
from random import Random

import numpy as np
import pytest

from dimo.control.commands.switching import switch
from dimo.control.commands.tuning import change
from dimo.control.drafts import listed_drafts
from dimo.control.preset_files import Precompiler
from dimo.parts.events import Button, KeyPress, Typed, Wheel
from dimo.presets import load_preset
from dimo.presets.discovery import scene_names
from dimo.presets.order import ordered_presets, scene_of
from dimo.settings import Glsl, Text
from dimo.ui.keys import CommandKeys
from dimo.ui.panel.keys import TuningKeys
from dimo.ui.panel.panel import Panel
from tests.desktop import wait_for
from tests.offscreen import Offscreen

SMALL = ("--size", "480x420", "--count", "2000")


def test_a_slider_moved_and_saved_in_the_real_window_is_there_after_a_restart(desktop, home):
    before = load_preset("ribbons").values
    program = desktop.start("demo", *SMALL)
    desktop.xdotool("key", "Tab", "Right", "ctrl+s")
    wait_for((home / "presets/ribbons-2.toml").exists)
    desktop.xdotool("key", "Return")
    desktop.xdotool("type", "1234")
    desktop.xdotool("key", "Return")
    wait_for(lambda: listed_drafts() and "pull = 1234" in listed_drafts()[0].read_text())
    program.send_signal(signal.SIGKILL)
    desktop.end_programs()
    saved = load_preset("ribbons-2").values
    assert saved["swarm.pull"] > before["swarm.pull"]
    assert saved | {"swarm.pull": before["swarm.pull"]} == before

    # A screenshot says what the window is running.
    program = desktop.start("demo", "ribbons-2", *SMALL)
    desktop.xdotool("key", "p")
    first = wait_for(lambda: list(home.glob("screenshots/*.png")))[0]
    assert load_preset(first).values == saved
    desktop.xdotool("key", "ctrl+r", "ctrl+s", "Escape")
    assert program.wait(60) == 0
    assert load_preset("ribbons-3").values["swarm.pull"] == 1234
    assert not listed_drafts()


def test_keys_move_type_and_reset(app):
    def speed():
        return app.show.preset.values["swarm.max_speed"]

    app.press("right")
    assert not app.show.preset.changes
    app.press("tab", *["down"] * 4, "enter")
    app.type("10")
    app.press("enter")
    assert (app.show.preset.name, speed()) == ("ribbons", 10)
    moves = []
    for held in ("shift+", "", "ctrl+"):
        app.press(f"{held}right")
        moves.append(speed() - 10)
        app.press(f"{held}left")
    assert 0 < moves[0] < moves[1] < moves[2] and speed() == 10
    app.press("backspace")
    assert not app.show.preset.changes
    app.press("escape")
    assert app.is_running and not app.panel.is_open


def test_typing_reaches_no_other_key_and_a_bad_value_can_be_corrected(app):
    app.press("tab")
    app.panel.choose("swarm.text")
    app.press("enter")
    app.type("grmp2")
    app.press("left", "left", "backspace", "enter")
    assert app.show.preset.changes == {"swarm.text": "grp2"}
    app.press("home", "down", "enter")
    app.type("3kk")
    app.press("enter")
    assert "not a count" in app.panel.prompt.objection
    app.press("backspace", "enter")
    assert app.show.count == 3000
    app.press("backspace")
    assert app.control.is_count_automatic


def test_ctrl_q_quits_from_an_open_prompt(app):
    app.press("ctrl+shift+s", "ctrl+q")
    assert not app.is_running


def test_save_as_asks_before_it_replaces_and_rename_moves_the_file(app, home):
    app.press("ctrl+s", "f2")
    app.type("Blue hour")
    app.press("enter")
    path = home / "presets/Blue hour.toml"
    assert list(path.parent.iterdir()) == [path]
    first = path.read_text()
    app.press("m", "ctrl+shift+s", "enter")
    assert path.read_text() == first and "replace" in app.panel.prompt.objection
    app.press("enter")
    assert load_preset("blue hour").values == app.show.preset.values != load_preset("ribbons").values
    app.press("1", "shift+1")
    assert app.show.preset.name == "Blue hour"


@pytest.mark.parametrize("edit", [b"swirl = 0.5  # mine\nmax_sped = 3\n", b"# caf\xe9\n"])
def test_save_as_keeps_a_copy_of_edits_that_were_never_loaded(app, studio, edit):
    app.do(switch, str(studio), 0)
    app.press("ctrl+shift+s", "enter", "enter")
    studio.write_bytes(edited := studio.read_bytes() + edit)
    app.press("m", "ctrl+shift+s", "enter")
    assert "keep a copy" in app.panel.prompt.objection
    app.press("enter")
    assert [path.read_bytes() for path in studio.parent.glob("*.bak")] == [edited]
    assert "atrium.toml.bak" in app.notice[0] and load_preset(studio).values == app.show.preset.values


def test_the_mouse_drags_resets_and_picks_from_a_list(app):
    app.press("tab", "page_down")
    for _ in range(30):  # in which it scrolls there
        app.frame()
    left, top, right, bottom = app.panel.view.boxes["swarm.max_speed"]
    y = (top + bottom) / 2
    app.point(left + 0.5 * (right - left), y)
    app.send(Button("left", True))
    app.point(470, y + 90)
    app.send(Button("left", False))
    app.point(left + 0.5 * (right - left), y)
    assert app.show.preset.changes == {"swarm.max_speed": 30}
    app.click(left + 30, y, "right")
    assert not app.show.preset.changes
    app.press("home")
    for _ in range(30):
        app.frame()
    app.click(right + 60, 200)
    assert app.show.preset.name != "ribbons"


def test_a_colour_changes_by_picker_and_by_keys_and_survives_grey(app):
    def colour():
        return app.show.preset.values["palette.colour_1"]

    app.do(change, {"look.palette": "cosine", "palette.colour_1": "#0000ff"})
    app.press("tab")
    app.panel.choose("palette.colour_1")
    app.press(*["shift+left"] * 25)
    assert colour() == (1, 1, 1)
    app.press(*["shift+right"] * 25)
    assert colour() == (0, 0, 1)
    for _ in range(25):  # while it scrolls there
        app.frame()
    _, top, right, _ = app.panel.view.boxes["palette.colour_1"]
    app.click(right + 90, top + 20)
    red, green, blue = colour()
    assert 0 < red == green < blue < 1


def test_the_count_moves_by_key_but_not_past_what_the_window_can_bear(app):
    app.press("tab", "up", "right")
    count = app.show.count
    assert count > 2000 and not app.control.is_count_automatic
    app.frame_seconds = 2.0
    app.panel.row.drag(1.0)
    assert app.show.count == count


def test_unsaved_tuning_is_mentioned_at_the_next_start_alone():
    notices = []
    for chord in ("m", "tab", "tab"):
        with Offscreen(size=(64, 48)) as app:
            app.frame()
            notices.append("Ctrl+R" in app.notice[0])
            app.press(chord)
    assert notices == [False, True, False] and len(listed_drafts()) == 1


def test_a_preset_key_morphs_within_a_scene(app):
    scene, start = app.show.scene, app.show.preset.values["swarm.pull"]
    app.press(str(list(ordered_presets()).index("classic") + 1))
    app.frame()
    low, high = sorted((start, app.show.preset.values["swarm.pull"]))
    assert low < app.show.stage.values["swarm.pull"] < high and app.show.scene is scene


def test_compiling_ahead_leaves_nothing_to_compile_at_a_change(app, monkeypatch):
    app.frame()
    preparer, paths = Precompiler(app.show), ordered_presets().values()
    for _ in range(len(paths) + 1):
        preparer.update(0)
    monkeypatch.setattr("dimo.gpu.shaders.Kernel", lambda *_: pytest.fail("it compiled"))
    for path in (path for path in paths if scene_of(path) == "swarm"):
        app.do(switch, path.stem)
        assert app.show.stage.preset.path == path


def test_every_row_of_every_scene_can_be_drawn_and_moved(app):
    app.show.advance = lambda *_: None  # the rows are under test, not the scenes
    app.show.screen.cover = lambda *_: None
    app.show.reset = lambda: None
    app.press("tab")
    for scene in scene_names():
        app.do(switch, next(name for name, path in ordered_presets().items() if scene_of(path) == scene))
        app.window.refresh_rate = 1000
        for name, setting in app.show.preset.settings.items():
            if name in app.show.preset.settings and not name.startswith(("look", "palette")):
                before = app.show.preset.values[name]
                app.panel.choose(name)
                app.press("left" if before == getattr(setting, "limits", (0, None))[1] else "right")
                is_typed = isinstance(setting, Text) and not isinstance(setting, Glsl)
                has_nothing_near = is_typed and not setting.mutate
                assert app.show.preset.values[name] != before or has_nothing_near


def test_a_child_at_the_keyboard_and_mouse_breaks_nothing(home):
    random = Random(4)
    chords = [
        chord
        for key in Panel.bindings() + TuningKeys.bindings() + CommandKeys.bindings()[-2:]
        for chord in key.chords
    ]
    chords = [chord for chord in chords if chord not in ("[", "]", "home", "page_up")] + ["tab", "escape"]
    with Offscreen(size=(400, 300)) as app:
        app.show.advance = app.show.screen.cover = lambda *_: None
        app.window.refresh_rate = 1000
        for _ in range(250):
            app.panel.is_open = True
            app.window.pointer = random.choice([None, (random.uniform(0, 400), random.uniform(0, 300))])
            button = Button(random.choice(("left", "right")), random.random() < 0.5)
            app.send(KeyPress(random.choice(chords)), random.choice([button, Typed("7"), Wheel(-1)]))
        assert len(app.control.history.past) > 10 and app.show.ctx.error == "GL_NO_ERROR"


def test_the_panel_fills_the_same_share_of_a_small_and_a_large_screen():
    widths = []
    for size in ((960, 720), (1920, 1440)):
        with Offscreen(size=size) as app:
            app.show.advance = lambda *_: None
            app.show.screen.cover = lambda *_: app.window.screen.clear(1, 1, 1)
            app.press("tab")
            app.frame()
            widths.append(np.mean(app.picture()[size[1] // 2, :, 0] < 250))
    assert widths == pytest.approx([0.4, 0.4], abs=0.03)


def test_the_prompt_selects_undoes_pastes_and_loses_no_key_that_follows(app, monkeypatch):
    monkeypatch.setattr("dimo.ui.panel.prompt.clipboard", lambda: "欢迎\n🔥")
    app.press("tab")
    typed = []
    app.panel.prompt.ask("Words", "one two", typed.append)
    app.press("end", "ctrl+shift+left", "delete", "ctrl+z", "end", "backspace", "ctrl+v", "enter", "escape")
    assert typed == ["one tw欢迎 🔥"] and not app.panel.is_open


def test_it_opens_on_the_answer_and_typing_finds_a_setting_without_pressing_its_keys(app):
    app.press("tab")
    everything = app.panel.rows
    assert [row.heading for row in everything if row.heading][:3] == ["ANSWER", "SPEED", "COLOURS"]
    assert sorted(row.name for row in everything[2:]) == sorted(app.show.preset.settings)
    app.type("/max speedzq")
    assert (app.panel.search, app.panel.row.name) == ("max speed", "swarm.max_speed")
    assert len(app.panel.rows) < 5 and not app.control.history.past and not app.control.is_paused
    app.press("right", "escape")
    assert list(app.show.preset.changes) == ["swarm.max_speed"] and len(app.panel.rows) == len(everything)
    app.type("bloom")
    assert app.panel.row.name == "look.bloom"


def test_screenshots_in_quick_succession_are_all_kept_and_a_failure_is_said(home):
    with Offscreen(size=(96, 54)) as app:
        app.press("f12", "f12", "f12")
    assert len(list(home.glob("screenshots/*.png"))) == 3 and app.notice[0].startswith("Saved")
    (home / "screenshots").rename(home / "kept")
    (home / "screenshots").touch()
    with Offscreen(size=(96, 54)) as app:
        app.press("f12")
    assert app.notice[0].startswith("Cannot write")
