"""The camera's picture with what the tracker makes of it, drawn over the show."""

from itertools import pairwise
from typing import Any

import cv2
import numpy as np
from slimgui import imgui

from dimo.inputs.camera import Camera
from dimo.inputs.tracking.batons import Scan, screen_corners
from dimo.inputs.tracking.body_scan import BodyScan
from dimo.inputs.tracking.learning import place_of
from dimo.parts.labels import ink
from dimo.parts.part import Part, key
from dimo.players import COLOURS
from dimo.ui.app import App
from dimo.venue import Area, Calibration, Point

MAX_WIDTH = 1280
BRIGHTEST_SPEED = 15.0  # in the flow's pixels a second
LIFT = np.round(255 * np.linspace(0, 1, 256) ** 0.8).astype(np.uint8)  # a short exposure is too dark to read

Rect = tuple[float, float, float, float]  # left, top, width, height, in the window's pixels


WHITE, GREY, AMBER = ink((1, 1, 1)), ink((0.7, 0.7, 0.75)), ink((1, 0.75, 0.25))


class CameraPicture:
    """Mirrored as the show is, so that it moves as the person in it does."""

    def __init__(self, app: App) -> None:
        self._app, self._gpu = app, app.show.gpu
        self._texture: Any = None
        self._uploaded: Scan | None = None
        self.rect: Rect = (0, 0, 1, 1)
        self.is_mirrored = True

    def pixel(self, point: Point) -> tuple[float, float]:
        left, top, width, height = self.rect
        return left + width * (1 - point[0] if self.is_mirrored else point[0]), top + height * point[1]

    def point(self, pixel: tuple[float, float]) -> Point:
        """Outside 0 to 1 where the pixel is off the picture."""
        left, top, width, height = self.rect
        across = (pixel[0] - left) / width
        return 1 - across if self.is_mirrored else across, (pixel[1] - top) / height

    def draw(self, camera: Camera, room: Rect, anchor: tuple[float, float] = (0.5, 0.5)) -> None:
        """Fits the picture and its caption into `room`. `anchor` shares out the space left over."""
        scan, calibration, em = camera.scan, camera.calibration, imgui.get_font_size()
        aspect = scan.size[0] / scan.size[1] if scan else 16 / 9
        height = max(min(room[3] - 2 * em, room[2] / aspect), 1)
        width = height * aspect
        left, top = room[0] + anchor[0] * (room[2] - width), room[1] + anchor[1] * (room[3] - 2 * em - height)
        self.rect = (left, top, width, height)
        corners = screen_corners(calibration)
        self.is_mirrored = corners[0][0] > corners[1][0]
        canvas = imgui.get_background_draw_list()
        canvas.push_clip_rect((left, top), (left + width, top + height + 2 * em))
        canvas.add_rect_filled((left, top), (left + width, top + height + 2 * em), ink((0.02, 0.02, 0.04)))
        if scan:
            canvas.add_image(self._upload(scan), self.pixel((0, 0)), self.pixel((1, 1)))
            self._draw_calibration(calibration)
            self._draw_lights(scan)
            self._draw_hands(scan)
            caption = f"{camera.following.title()}, {scan.size[0]}x{scan.size[1]} at {camera.fps:.0f} fps"
            caption += f", exposure {camera.exposure}"
            slow = camera.fps < 24
            canvas.add_text((left + em / 2, top + height + em / 2), AMBER if slow else GREY, caption)
        else:
            words = camera.fault or f"Opening {camera.name}"
            canvas.add_text(imgui.get_font(), em, (left + em, top + em), AMBER, words, width - 2 * em)
        canvas.pop_clip_rect()

    def draw_area(self, area: Area, colour: int, name: str, fill: int = 0) -> None:
        (x0, top), (x1, bottom) = self.pixel(area[:2]), self.pixel(area[2:])
        left, right = sorted((x0, x1))
        canvas = imgui.get_background_draw_list()
        canvas.add_rect_filled((left, top), (right, bottom), fill)
        canvas.add_rect((left, top), (right, bottom), colour)
        canvas.add_text((left, bottom), colour, name)

    def draw_path(self, points: list[Point], colour: int) -> None:
        for start, end in pairwise(points):
            imgui.get_background_draw_list().add_line(self.pixel(start), self.pixel(end), colour, 2)

    def _draw_calibration(self, calibration: Calibration) -> None:
        for mask in calibration.masks:
            self.draw_area(mask, ink((1, 0.4, 0.4)), "masked", ink((0.25, 0, 0), 0.7))
        for lamp in calibration.lamps:
            self.draw_area(lamp, AMBER, "lamp")
        if corners := calibration.corners:
            self.draw_path([*corners, corners[0]], ink((0.55, 0.8, 1)))

    def _draw_lights(self, scan: Scan) -> None:
        canvas, em, batons = imgui.get_background_draw_list(), imgui.get_font_size(), scan.batons
        for light in scan.lights:
            x, y = self.pixel(place_of(light, scan))
            if light in batons:
                canvas.add_circle((x, y), 1.4 * em, ink(COLOURS[str(light.colour)]), 0, em / 6)
                canvas.add_text((x + 1.7 * em, y - em / 2), WHITE, str(light.colour))
            elif light.sure:
                canvas.add_circle((x, y), em, GREY)
                canvas.add_text((x + 1.3 * em, y - em / 2), GREY, "still")

    def _draw_hands(self, scan: Scan) -> None:
        canvas, em = imgui.get_background_draw_list(), imgui.get_font_size()
        for hand in scan.hands:
            for colour, thickness in ((ink((0, 0, 0)), em / 3), (WHITE, em / 6)):
                canvas.add_circle(self.pixel(place_of(hand, scan)), 1.4 * em, colour, 0, thickness)

    def _upload(self, scan: Scan) -> int:
        if scan is not self._uploaded:
            self._uploaded, picture = scan, scan.picture
            if (shrink := min(self.rect[2], MAX_WIDTH) / picture.shape[1]) < 1:
                picture = cv2.resize(picture, [max(round(side * shrink), 1) for side in scan.size])
            size = picture.shape[1], picture.shape[0]
            if not self._texture or self._texture.size != size:
                if self._texture:
                    self._gpu.free(self._texture)
                self._texture = self._gpu.texture(size, dtype="f1")
            picture = cv2.LUT(picture, LIFT)
            picture = _with_bodies(picture, scan.bodies) if scan.bodies else picture
            self._texture.write(cv2.cvtColor(picture, cv2.COLOR_BGR2RGBA))
        return self._app.overlay.texture_id(self._texture)


def _with_bodies(picture: np.ndarray, bodies: BodyScan) -> np.ndarray:
    """Whoever stands in the room is tinted blue, and what moves is amber."""
    moving = np.minimum(cv2.magnitude(*cv2.split(bodies.flow)) / BRIGHTEST_SPEED, 1)
    tint = cv2.transform(cv2.merge([1 - moving, moving]), np.array([(255.0, 0), (130, 180), (40, 255)]))
    cover = 0.55 * np.maximum(bodies.silhouette, moving)
    tint, cover = (cv2.resize(each, picture.shape[1::-1]) for each in (tint.astype(np.uint8), cover))
    return cv2.blendLinear(tint, picture, cover, 1 - cover)


class CameraView(Part):
    """`camera` may be replaced, or be None while there is none."""

    def __init__(self, app: App, camera: Camera | None) -> None:
        self.app = app
        self.camera, self.is_shown = camera, False
        self._picture = CameraPicture(app)

    @property
    def is_listening(self) -> bool:
        return self.camera is not None

    @key("c", help="What the camera sees")
    def toggle(self, _: str) -> None:
        self.is_shown = not self.is_shown

    @property
    def has_overlay(self) -> bool:
        return self.is_shown

    def overlay(self) -> None:
        if self.camera:
            (width, height), em = imgui.get_io().display_size, imgui.get_font_size()
            self._picture.draw(self.camera, (em, 0.4 * height - em, width / 2, 0.6 * height), (0, 1))
