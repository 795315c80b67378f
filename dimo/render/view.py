"""A view in three dimensions. Like a telescope it has no perspective, so one scale bar fits all."""

from dataclasses import dataclass

import numpy as np
from pyglm import glm

X, Z = glm.vec3(1, 0, 0), glm.vec3(0, 0, 1)


def orientation(turn: float, tilt: float, roll: float) -> np.ndarray:
    """The rows are right, up and toward the viewer. With no angles (degrees), those are x, y and z."""
    turned = glm.angleAxis(glm.radians(turn), Z) * glm.angleAxis(glm.radians(tilt), X)
    return np.array(glm.mat3_cast(turned * glm.angleAxis(glm.radians(roll), Z)).to_list())


@dataclass(frozen=True)
class View:
    centre: np.ndarray
    half_height: float
    axes: np.ndarray  # an `orientation`

    def to_places(self, positions: np.ndarray) -> np.ndarray:
        """In a Player's units, with a third for how much nearer than the centre they are."""
        return (positions - self.centre) @ self.axes.T / self.half_height

    def to_positions(self, places: np.ndarray) -> np.ndarray:
        return self.centre + places @ self.axes * self.half_height

    @property
    def uniforms(self) -> dict[str, tuple[float, ...]]:
        """In GLSL a place is `to_view * (position - view_centre)`."""
        return {"view_centre": tuple(self.centre), "to_view": tuple((self.axes.T / self.half_height).flat)}
