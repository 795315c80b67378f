"""The layer that owns every GL object: contexts, shaders, and memory."""

from dimo.gpu.array import Array
from dimo.gpu.context import headless_context
from dimo.gpu.device import Gpu

__all__ = ["Array", "Gpu", "headless_context"]
