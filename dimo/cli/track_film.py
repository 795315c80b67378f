"""Draws the players on the footage, for `dimo track --out`."""

from contextlib import ExitStack
from pathlib import Path

import cv2
import numpy as np

from dimo.inputs.tracking.tracker import Found
from dimo.players import COLOURS
from dimo.system.storage import fragment_path, write_atomically

LIVE_FPS = 30


def marked(picture: np.ndarray, players: list[Found]) -> np.ndarray:
    """An RGB copy of a BGR picture, with a ring and a name on each player."""
    rgb = cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)
    scale = max(rgb.shape[0] / 720, 0.5)
    radius, line = round(26 * scale), round(2 * scale)
    for player in players:
        x, y = round(player["x"]), round(player["y"])
        label = f"{player['id']} {player['colour']}"
        ink = [round(255 * part) for part in COLOURS[player["colour"]]]
        cv2.circle(rgb, (x, y), radius, (0, 0, 0), line + 2, cv2.LINE_AA)
        cv2.circle(rgb, (x, y), radius, ink, line, cv2.LINE_AA)
        for shift, colour in ((line, [0, 0, 0]), (0, [255, 255, 255])):
            place = (x + radius + 4 + shift, y + radius // 4 + shift)
            cv2.putText(rgb, label, place, cv2.FONT_HERSHEY_SIMPLEX, 0.7 * scale, colour, line, cv2.LINE_AA)
    return rgb


class TrackFilm(ExitStack):
    """A film of every frame, or a picture of the last. With no `fps`, frames are placed by their times."""

    def __init__(self, path: Path, fps: float | None) -> None:
        super().__init__()
        self.is_cut_short = False
        self._path, self._fps = path, fps
        self._last: np.ndarray | None = None
        self._frames = 0

    def add(self, rgb: np.ndarray, time: float) -> None:
        if self._last is None:
            self._begin(rgb, time)
        self._last = rgb
        if self._film:
            rgb = cv2.resize(rgb, self._size)
            due = self._frames + 1 if self._fps else round((time - self._start) * LIVE_FPS) + 1
            while self._frames < due:
                self._film.add(rgb)
                self._frames += 1

    def _begin(self, rgb: np.ndarray, time: float) -> None:
        self._start, self._film = time, None
        if self._path.suffix.lower() == ".mp4":
            from dimo.outputs.video import Film

            height, width = rgb.shape[:2]
            self._size = (width + width % 2, height + height % 2)  # H.264 takes even sizes only
            self._film = self.enter_context(Film(self._path, self._size, self._fps or LIVE_FPS))
        self.push(self._finish)

    def _finish(self, failure: object, *_: object) -> None:
        if self._film:
            self._film.is_cut_short = self.is_cut_short
        elif self._last is not None:
            path = fragment_path(self._path) if failure or self.is_cut_short else self._path
            encoded = cv2.imencode(self._path.suffix, cv2.cvtColor(self._last, cv2.COLOR_RGB2BGR))[1]
            write_atomically(path, encoded.tobytes(), precious=True)
