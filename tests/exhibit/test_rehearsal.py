import pytest

from dimo import Player, Show
from dimo.control.controller import Controller
from dimo.exhibit.playlist import load_playlist
from dimo.exhibit.rehearsal import rehearse
from dimo.exhibit.rotation import Rotation


def test_a_rehearsal_leaves_the_first_preset_on_and_nothing_to_compile(tmp_path, monkeypatch):
    (tmp_path / "list.toml").write_text('presets = ["ribbons", "missing", "smoke"]')
    rotation, announced = Rotation(load_playlist(tmp_path / "list.toml"), {}), []
    with Show(rotation.advance(0), (64, 36), 1000) as show:
        first = show.preset
        Controller(show).send("playlist", rehearse, rotation, announced.append)
        assert show.preset is first
        assert [entry.preset for entry in announced] == ["ribbons", "missing", "smoke", "ribbons"]
        monkeypatch.setattr("dimo.gpu.shaders.Kernel", lambda *_: pytest.fail("it compiled"))
        show.load("smoke", 0.1)
        for tick in range(10):
            show.step([Player(tick / 20, 0)])
            show.picture()
