"""A view in three dimensions. Like a telescope it has no perspective, so one scale bar fits all."""

from dataclasses import dataclass

from pyglm import glm

X, Z = glm.dvec3(1, 0, 0), glm.dvec3(0, 0, 1)


def orientation(turn: float, tilt: float, roll: float) -> glm.dmat3:
    """The columns are right, up and toward the viewer. With no angles (degrees), those are x, y and z."""
    turned = glm.angleAxis(glm.radians(turn), Z) * glm.angleAxis(glm.radians(tilt), X)
    return glm.mat3_cast(turned * glm.angleAxis(glm.radians(roll), Z))


@dataclass(slots=True)
class View:
    centre: glm.dvec3
    half_height: float
    axes: glm.dmat3  # an `orientation`

    def to_place(self, position: glm.dvec3) -> glm.dvec3:
        """In a Player's units, with a third for how much nearer than the centre it is."""
        return (position - self.centre) * self.axes / self.half_height

    def to_position(self, place: glm.dvec3) -> glm.dvec3:
        return self.centre + self.axes * place * self.half_height
