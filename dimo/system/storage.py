"""Where dimo keeps its files, and how they are read and written."""

import itertools
import logging
import os
import secrets
import shutil
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache, partial
from pathlib import Path
from typing import Any

import platformdirs

from dimo.errors import DimoError, trying_to
from dimo.system.slips import toml_slip

FORMAT_VERSION = 1
MAX_TEXT_BYTES = 1 << 20

log = logging.getLogger(__name__)


@cache
def shipped(folder: str) -> Path:
    """`shaders` or `presets`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parents[1]
    return package / "shipped" / folder if (package / "shipped").is_dir() else package.parent / folder


def home() -> Path:
    """The folder of everything that dimo stores. It may not exist yet."""
    if not (chosen := os.environ.get("DIMO_HOME")):
        return platformdirs.user_data_path("dimo", False)
    try:
        return Path(chosen).expanduser().absolute()
    except RuntimeError:
        raise DimoError(
            f"DIMO_HOME is {chosen!r:.80}, but there is no such user. Give a whole path."
        ) from None


def toml_files(*folders: Path) -> dict[str, Path]:
    """By name, a later folder's hiding an earlier one's. Hidden files, such as an editor's, are left out."""
    paths = (path for folder in folders for path in sorted(folder.glob("[!.]*.[tT][oO][mM][lL]")))
    return {path.stem.lower(): path for path in paths}


def read_text(path: Path) -> str:
    try:
        with trying_to("read", path):
            if path.stat().st_size <= MAX_TEXT_BYTES:
                return path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise DimoError(f"{path} is not UTF-8 text. Save it again with the UTF-8 encoding.") from None
    raise DimoError(f"{path} is larger than 1 MB, the limit for a text file. Is it the right file?")


def parse_toml(text: str, origin: object) -> dict[str, Any]:
    """The tables of a preset, playlist or venue, less its `version`, which is checked."""
    try:
        tables = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        cause = toml_slip(text, str(error)) or f"{error}. Correct that line."
        raise DimoError(f"{origin} is not valid TOML: {cause}") from None
    version = tables.pop(next((key for key in tables if key.lower() == "version"), ""), FORMAT_VERSION)
    if str(version).strip().removesuffix(".0") != str(FORMAT_VERSION):
        raise DimoError(f"{origin} has version = {version!r}, but this dimo reads version {FORMAT_VERSION}.")
    return tables


@contextmanager
def workshop(folder: Path, private: bool = False) -> Iterator[Path]:
    """A hidden folder in `folder`, for a file until it is whole. It is removed afterwards.

    On Windows a file keeps the rights of the folder that it was made in, and `tempfile`'s are private.
    """
    hidden = folder / f".saving-{secrets.token_hex(6)}"
    hidden.mkdir(0o700 if private else 0o777)
    try:
        yield hidden
    finally:
        shutil.rmtree(hidden, ignore_errors=True)


def deliver(draft: Path, path: Path) -> None:
    """Moves finished work to `path`, or beside it if that cannot be replaced. The user is then told."""
    try:
        draft.replace(path)
    except OSError as error:  # Windows replaces no file that a program has open
        beside = fresh_path(path.parent, path.stem, path.suffix)
        draft.replace(beside)
        log.warning("Cannot replace %s: %s. Is it open? The new one is %s.", path, error.strerror, beside)


def write_atomically(path: Path, content: str | bytes, private: bool = False, precious: bool = False) -> None:
    """Whenever the process dies, `path` holds the old content or the new, whole.

    Only its owner can ever read a `private` file. A `precious` one is finished work, to `deliver`.
    """
    path = path.resolve()  # through a link, not over it
    with trying_to("write", path, "Check the folder and its space."):
        path.parent.mkdir(parents=True, exist_ok=True)
        with workshop(path.parent, private) as folder:
            draft = folder / "draft"
            with open(draft, "wb", opener=partial(os.open, mode=0o600 if private else 0o666)) as file:
                file.write(content.encode() if isinstance(content, str) else content)
                file.flush()
                os.fsync(file.fileno())
            (deliver if precious else Path.replace)(draft, path)


def fresh_path(folder: Path, stem: str, suffix: str) -> Path:
    """A name that nothing in the folder has: the stem, or else the stem and a number."""
    paths = (folder / f"{stem}{f'-{number}' * (number > 1)}{suffix}" for number in itertools.count(1))
    return next(path for path in paths if not os.path.lexists(path))


def fragment_path(path: Path) -> Path:
    """Where work that was cut short goes: to `path` only if that replaces nothing. The user is told."""
    if not os.path.lexists(path):
        log.warning("Stopped early. What there is so far goes to %s.", path)
        return path
    beside = fresh_path(path.parent, f"{path.stem}-unfinished", path.suffix)
    log.warning("Stopped early. What there is so far goes to %s, and %s stays as it was.", beside, path)
    return beside


def holds_other_than(path: Path, text: str) -> bool:
    with suppress(DimoError):
        return read_text(path) != text
    return path.is_file()


def back_up(path: Path, known: str) -> Path | None:
    """Copies a file that is about to be replaced, unless it holds just the `known` text. Returns the copy."""
    if not holds_other_than(path, known):
        return None
    copy = fresh_path(path.parent, path.name, ".bak")
    with trying_to("read", path, "Check its permissions."):
        may_be_private = os.name == "nt" or not path.stat().st_mode & 0o044  # Windows's mode does not tell
        write_atomically(copy, path.read_bytes(), private=may_be_private)
    return copy
