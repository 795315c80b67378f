import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import psutil
import pytest

from dimo.cli.status import status as print_status
from dimo.errors import DimoError
from dimo.exhibit import records, supervisor
from dimo.exhibit.guard_tally import GuardTally
from dimo.exhibit.messages import Beat, Orders
from dimo.exhibit.report.figures import read_report
from tests.desktop import wait_for

STAND_IN = (sys.executable, "-S", str(Path(__file__).with_name("stand_in.py")))


@pytest.fixture(autouse=True)
def quick(monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    for name, value in {"TICK_SECONDS": 0.01, "FIRST_PAUSE": 0.01, "FROZEN_SECONDS": 0.1}.items():
        monkeypatch.setattr(supervisor, name, value)


@contextmanager
def supervising(target):
    with records.sole_exhibit():
        keeper = supervisor.Supervisor(Orders(target), records.Log(), STAND_IN)
        thread = threading.Thread(target=keeper.run)
        thread.start()
        try:
            yield keeper
        finally:
            keeper.stop()
            thread.join()


def status_with(**wanted):
    return wait_for(lambda: wanted.items() <= (status := records.read_status()).items() and status)


@pytest.mark.parametrize("fault", ["crash", "hang"])
def test_a_preset_that_keeps_failing_is_skipped(fault, monkeypatch):
    monkeypatch.setattr(supervisor, "HANG_SECONDS", 0.3 if fault == "hang" else 10)
    with supervising(fault):
        status = status_with(preset="good")
    assert status["restarts"] >= 3 and status["skipped"] == [fault]
    assert not psutil.pid_exists(status["pid"]) and records.read_status() is None


def test_a_frozen_process_is_replaced():
    with supervising("good"):
        frozen = status_with(state="showing")["pid"]
        psutil.Process(frozen).suspend()
        assert status_with(state="showing", restarts=1)["pid"] != frozen and not psutil.pid_exists(frozen)
    assert read_report().total["crashes"] == 1


def test_a_kill_is_no_proof_against_the_preset():
    with supervising("good") as keeper:
        for restarts, way in enumerate(("terminate", "kill", "terminate")):
            getattr(psutil.Process(status_with(state="showing", restarts=restarts)["pid"]), way)()
        status_with(restarts=3)
        assert keeper._strikes.skipped(time.monotonic()) == {"good": False}


def test_a_repeated_line_is_counted():
    with records.logging_to_file() as file, supervising("noisy"):
        status_with(state="showing")
    log = file.path.read_text("utf-8")
    assert log.count("Corrupt JPEG") == 7 and "(1000 such lines in all)" in log and "a driver's" in log


def test_the_flash_guards_totals_outlive_a_restart(capsys):
    with records.logging_to_file() as file, supervising("flashy"):
        psutil.Process(status_with(calmed_times=2)["pid"]).kill()
        status_with(restarts=1, calmed_times=4, calmed_seconds=3.0)
        print_status()
    assert "calmed the picture 4 times, for 3.0 s" in capsys.readouterr().out
    assert file.path.read_text("utf-8").count("The flash guard calmed flashy 2 times, for 1.5 s.") == 2


def test_a_calmed_preset_is_logged_once_as_it_is_left(caplog):
    caplog.set_level("INFO")
    calming = GuardTally()
    for preset, times in (("fire", 0), ("strobe", 0), ("strobe", 1), ("strobe", 3), ("ink", 3), ("silk", 3)):
        calming.see(Beat(pid=1, preset=preset, calmed_times=times, calmed_seconds=2 * times))
    assert caplog.messages == ["The flash guard calmed strobe 3 times, for 6.0 s."]


def test_a_mistake_ends_a_watched_start_but_not_an_unattended_one():
    with pytest.raises(DimoError, match=r"^No such thing"):
        supervisor.Supervisor(Orders("refuse"), records.Log(), STAND_IN).run()
    with pytest.raises(DimoError, match="would not start"):
        supervisor.Supervisor(Orders("refuse", is_strict=False), records.Log(), STAND_IN).run(seconds=1)


def test_the_back_off_is_long_only_while_nothing_can_be_drawn():
    faults = supervisor.Strikes()
    pauses = [faults.note(None, 0, lasted=1, has_drawn=False, is_own=True) for _ in range(20)]
    assert pauses == sorted(pauses) and pauses[0] < 1 and pauses[-1] == supervisor.LONGEST_PAUSE
    assert faults.note(None, 0, lasted=1, has_drawn=True, is_own=True) < 1


def test_lock_status_and_log_do_without_the_home_folder(home, caplog):
    home.write_text("a file, where a folder should be")
    with records.logging_to_file() as file, supervising("good"):
        status_with(state="showing")
        with pytest.raises(DimoError, match="already running"), records.sole_exhibit():
            pass
    assert "a driver's \ufffd words" in file.path.read_text("utf-8")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has /dev/full")
def test_the_log_rotates_and_outlasts_a_full_disk(home, monkeypatch):
    monkeypatch.setattr(records, "LOG_BYTES", 200)
    with records.logging_to_file() as file:
        for number in range(100):
            records.log.info("line %d", number)
        assert len(list(file.path.parent.iterdir())) == records.LOGS_KEPT + 1
        file.path.unlink()
        file.path.symlink_to("/dev/full")
        records.log.info("the last")
    assert "the last" in file.path.read_text() and home not in file.path.parents


def test_the_supervisor_imports_no_graphics():
    code = "import sys, dimo.cli, dimo.presets.counts, dimo.exhibit.supervisor, dimo.exhibit.report\n"
    code += "print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"moderngl", "glfw", "cv2", "numpy"} & set(modules)


@pytest.mark.skipif(sys.platform == "win32", reason="there a stopped writer keeps its file locked")
def test_a_kill_in_the_middle_of_a_save_leaves_the_old_file_or_the_new(tmp_path):
    path, contents = tmp_path / "file", (b"a" * 500_000, b"b" * 700_000)
    code = (
        "import sys, pathlib; from dimo.system.storage import write_atomically\n"
        "while True:\n for content in (b'a' * 500_000, b'b' * 700_000):\n"
        "  write_atomically(pathlib.Path(sys.argv[1]), content)"
    )
    writer = psutil.Popen([sys.executable, "-c", code, path])
    try:
        wait_for(path.exists)
        for _ in range(60):  # a stopped process leaves the files just as a killed one does
            writer.suspend()
            assert path.read_bytes() in contents
            writer.resume()
            time.sleep(0.002)
    finally:
        writer.kill()
        writer.wait()
    assert path.read_bytes() in contents
