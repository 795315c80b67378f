"""The finished picture's formats: 8 bits a channel for a screen, and 16 for what is worked on further."""

from dimo.gpu import Texture
from dimo.gpu.source import Defines

DTYPES = {8: "f1", 16: "nu2"}
_DEFINES = {
    dtype: (("PICTURE_FORMAT", f"rgba{bits}"), ("PICTURE_WHITE", 2.0**bits - 1))
    for bits, dtype in DTYPES.items()
}


def format_of(picture: Texture) -> Defines:
    """For a shader that includes render/picture.glsl."""
    return _DEFINES[picture.dtype]
