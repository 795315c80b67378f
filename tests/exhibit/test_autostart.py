import shlex
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from dimo.cli.autostart import autostart
from dimo.errors import DimoError
from dimo.exhibit.autostart import camera_path, entry_path, entry_text

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="it reads a desktop entry")


@pytest.fixture(autouse=True)
def config(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("APPDATA", str(tmp_path / "config"))


def command_of(text):
    """Undoes the escapes in the order that the Desktop Entry Specification gives."""
    line = next(line for line in text.split("\n") if line.startswith("Exec="))[5:]
    line = line.replace("\\\\", "\\").replace("%%", "%")
    return shlex.split(_unescape_shell_signs(line))


def _unescape_shell_signs(line):
    """shlex, unlike a shell, keeps the backslash before $ and ` between double quotes."""
    return "\\\\".join(part.replace("\\$", "$").replace("\\`", "`") for part in line.split("\\\\"))


@linux_only
def test_it_is_printed_written_and_undone(home, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "my list.toml").write_text('presets = ["classic"]')
    autostart("my list.toml", count="2M", only_print=True)
    printed = capsys.readouterr().out
    assert not entry_path().exists()
    autostart("my list.toml", count="2M")
    assert entry_path().read_text() in printed
    command = command_of(printed)
    assert command[1] == f"DIMO_HOME={home}"
    assert command[-4:] == ["exhibit", "--unattended", "--count=2000000", str(tmp_path / "my list.toml")]
    autostart(remove=True)
    assert not entry_path().exists()


@linux_only
def test_files_are_still_found_from_the_folder_of_a_login(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('scene = "swarm"')
    for name in ("red.glsl", "fire"):
        (tmp_path / name).write_text("vec3 palette(float phase) { return vec3(1, 0, 0); }")
    for target, meant in (("mine", str(tmp_path / "mine.toml")), ("fire", "fire")):
        autostart(target, ["look.palette=red.glsl", "swarm.text=red.glsl"], only_print=True)
        words = [f"--set=look.palette={tmp_path / 'red.glsl'}", "--set=swarm.text=red.glsl", meant]
        assert command_of(capsys.readouterr().out)[-3:] == words


@linux_only
def test_what_to_follow_and_other_inputs_are_passed_on(capsys):
    autostart(follow="bodies", inputs=["tuio=3333"], remote="8080", only_print=True)
    assert command_of(capsys.readouterr().out)[-3:] == [
        "--follow=bodies",
        "--remote=8080",
        "--input=tuio=3333",
    ]
    with pytest.raises(DimoError, match="no input 'tuoi'"):
        autostart(inputs=["tuoi"])


@pytest.mark.parametrize("url", ["http://me:sesame@127.0.0.1/", "rtsp://127.0.0.1/user=me&password=sesame"])
def test_a_password_is_kept_where_only_its_owner_can_read_it(url, capsys):
    autostart(camera=url, only_print=True)
    assert not camera_path().exists()
    autostart(camera=url)
    assert "sesame" not in entry_path().read_text() + capsys.readouterr().out
    assert "--camera-from=" in entry_path().read_text() and camera_path().read_text() == url
    assert sys.platform == "win32" or camera_path().stat().st_mode & 0o777 == 0o600
    autostart(remove=True)
    assert not camera_path().exists()


def test_a_mistake_is_found_before_the_next_login():
    with pytest.raises(DimoError, match="classic"):
        autostart("clasic")
    with pytest.raises(DimoError, match="--osc takes a port"):
        autostart(osc="900o")
    with pytest.raises(DimoError, match="cannot hold"):
        autostart(camera="a\nExec=b")
    assert not entry_path().exists()


@given(st.text("ab é\"'`$\\%&;~#*", min_size=1))
def test_any_word_stays_one_word(word):
    assert command_of(entry_text([word], "linux"))[-1] == word


def test_windows_gets_a_script_in_its_startup_folder():
    assert entry_path("win32").parts[-2:] == ("Startup", "dimo.cmd")
    text = entry_text(["--camera=rtsp://cam/a%20b&c", "C:\\My lists\\"], "win32")
    assert text.endswith(' "--camera=rtsp://cam/a%%20b&c" "C:\\My lists\\\\"\r\n')
