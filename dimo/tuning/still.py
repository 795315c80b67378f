"""A picture as a PNG file that carries its look: the preset as text, and the files that the preset names."""

import hashlib
import io
import re
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image
from PIL.PngImagePlugin import PngImageFile, PngInfo

from dimo.errors import DimoError
from dimo.presets import Preset, parse_preset
from dimo.storage import home, write_atomically
from dimo.tuning.saving import own_files, read_bytes
from dimo.tuning.writing import plain_text

PRESET_KEY, NAME_KEY = "dimo preset", "Title"
FILE_CHUNK = b"diMo"  # a private chunk: a setting's name, a file's name and its content, with zeros between


def save_still(path: Path, pixels: np.ndarray, preset: Preset) -> None:
    notes, encoded = PngInfo(), io.BytesIO()
    files = own_files(preset)
    notes.add_itxt(NAME_KEY, preset.name.encode(errors="replace").decode())
    notes.add_itxt(PRESET_KEY, plain_text(preset, {name: file.name for name, file in files.items()}))
    for name, file in files.items():
        notes.add(FILE_CHUNK, b"\0".join([name.encode(), file.name.encode(), read_bytes(preset, name)]))
    Image.fromarray(pixels).save(encoded, "PNG", compress_level=1, pnginfo=notes)
    write_atomically(path, encoded.getvalue())


def read_still(path: Path) -> Preset:
    try:
        with PngImageFile(path) as picture:
            notes, chunks = picture.info, picture.private_chunks
    except (OSError, SyntaxError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise DimoError(f"Cannot read {path}: {reason}. Check the path.") from None
    if PRESET_KEY not in notes:
        raise DimoError(
            f"{path} carries no preset. Use a screenshot or render just as dimo saved it: "
            "image editors and chat programs strip the preset out."
        )
    packed = [chunk[1].split(b"\0", 2) for chunk in chunks if chunk[0] == FILE_CHUNK]
    files = {parts[0].decode(errors="replace"): _unpack(*parts[1:]) for parts in packed if len(parts) == 3}
    preset = parse_preset(str(notes[PRESET_KEY]), path, files)
    return replace(preset, name=str(notes.get(NAME_KEY) or path.stem)[:60])


def _unpack(name: bytes, content: bytes) -> str:
    """The file goes in a folder named for its content, so it can replace no other."""
    harmless = re.sub(r"[^\w.-]", "_", name.decode(errors="replace"))[-80:].lstrip(".") or "file"
    path = home() / "unpacked" / hashlib.sha256(content).hexdigest()[:16] / harmless
    if not path.is_file():
        write_atomically(path, content)
    elif path.read_bytes() != content:  # it has been edited since, and that work stays
        return _unpack(name, content + b"\n")
    return str(path)
