"""How a PNG file carries a look: the preset as text, and the files that the preset names."""

import hashlib
import io
import re
from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING

from dimo.errors import DimoError
from dimo.system.storage import home, write_atomically

if TYPE_CHECKING:
    import numpy as np

PRESET_KEY, NAME_KEY = "dimo preset", "Title"
FILE_CHUNK = b"diMo"  # a private chunk: a setting's name, a file's name and its content, with zeros between
HEADER_BYTES = 33  # the signature and the first chunk

Files = Mapping[str, tuple[str, bytes]]  # each one's name and content, by setting


def png_with_notes(pixels: "np.ndarray", name: str, text: str, files: Files) -> bytes:
    """`pixels` are red, green and blue, of 8 or 16 bits."""
    from PIL import PngImagePlugin  # slow to import

    notes, chunks, plain = PngImagePlugin.PngInfo(), io.BytesIO(), _plain_png(pixels)
    notes.add(b"sRGB", b"\0")  # so that a print shop need not guess
    notes.add_itxt(NAME_KEY, name.encode(errors="replace").decode())
    notes.add_itxt(PRESET_KEY, text)
    for setting, (file, content) in files.items():
        notes.add(FILE_CHUNK, b"\0".join([setting.encode(), file.encode(errors="replace"), content]))
    for kind, content, *_ in notes.chunks:
        PngImagePlugin.putchunk(chunks, kind, content)
    return b"".join([plain[:HEADER_BYTES], chunks.getvalue(), plain[HEADER_BYTES:]])


def _plain_png(pixels: "np.ndarray") -> memoryview:
    if pixels.itemsize == 2:  # which Pillow cannot write in colour
        import cv2

        return cv2.imencode(".png", cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR))[1].ravel().data
    from PIL import Image

    Image.fromarray(pixels).save(encoded := io.BytesIO(), "PNG", compress_level=1)
    return encoded.getbuffer()


def read_notes(path: Path) -> tuple[str, str, Files]:
    """The look's name, its text and its files."""
    from PIL.PngImagePlugin import PngImageFile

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
    files = {
        setting.decode(errors="replace"): (file.decode(errors="replace"), content)
        for setting, file, content in (parts for parts in packed if len(parts) == 3)
    }
    return str(notes.get(NAME_KEY) or path.stem)[:60], str(notes[PRESET_KEY]), files


def unpack(name: str, content: bytes) -> Path:
    """The file goes in a folder named for its content, so it can replace no other."""
    harmless = re.sub(r"[^\w.-]", "_", name)[-80:].lstrip(".") or "file"
    path = home() / "unpacked" / hashlib.sha256(content).hexdigest()[:16] / harmless
    if not path.is_file():
        write_atomically(path, content)
    elif path.read_bytes() != content:  # it has been edited since, and that work stays
        return unpack(name, content + b"\n")
    return path
