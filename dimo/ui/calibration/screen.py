"""The screen of `dimo calibrate`: the steps on the left, and the camera's picture beside them."""

from slimgui import imgui

from dimo.inputs.camera import Camera
from dimo.parts.events import Button, Event, KeyPress
from dimo.parts.part import Part, key
from dimo.render.warp import Pattern
from dimo.ui.app import App
from dimo.ui.calibration.aligning import Aligning
from dimo.ui.calibration.step import Step
from dimo.ui.calibration.steps import Setup
from dimo.ui.calibration.tasks import Marking
from dimo.venue import Venue, venue_path

PANEL_WIDTH = 21  # in ems
ACCENT = (0.55, 0.8, 1.0, 1.0)
PROMPT = (1.0, 0.85, 0.4, 1.0)


class CalibrationScreen(Part):
    def __init__(self, app: App, venue: Venue, camera: Camera) -> None:
        self.app = app
        self.setup = Setup(app, venue, camera)
        self._rows = {False: 0, True: 0}  # on the first page, and on the projectors'
        self._is_camera_kept = False
        self._pointer: tuple[float, float] | None = None

    @property
    def row(self) -> int:
        """Steps come and go with projectors."""
        return min(self._rows[bool(self.setup.wall)], len(self.setup.steps()) - 1)

    @row.setter
    def row(self, row: int) -> None:
        self._rows[bool(self.setup.wall)] = row

    @property
    def step(self) -> Step:
        return self.setup.steps()[self.row]

    @key("up", "down", help="Choose a step", repeats=True)
    def choose(self, chord: str) -> None:
        self.row = (self.row + (1 if chord == "down" else -1)) % len(self.setup.steps())

    @key("left", "right", "enter", "backspace", help="As the step says", label="Left, Right, Enter")
    def act(self, chord: str) -> None:
        if action := self.step.actions.get(chord):
            action[1]()

    @key("ctrl+z", help="Undo")
    def undo(self, _: str) -> None:
        self.setup.undo()

    @key("ctrl+s", "s", help="Say where the venue is saved")
    def save(self, _: str) -> None:
        self.setup.save()
        self.app.say(f"Saved {venue_path()}")

    def on_event(self, event: Event) -> bool:
        setup, pointer = self.setup, self.app.window.pointer
        if isinstance(event, Button) and event.name == "left" and setup.wall:
            is_on_a_grid = self.app.screens.pointer_in_frame() and not self.app.overlay.has_pointer
            if event.is_down and is_on_a_grid and self.app.screens.pattern == Pattern("grid"):
                setup.task = Aligning(setup, self.app.screens)
            if isinstance(setup.task, Aligning):
                setup.task.grab(event.is_down)
        elif isinstance(event, Button) and event.name == "left" and pointer:
            point = setup.picture.point(pointer)
            is_on_picture = min(point) >= 0 and max(point) <= 1
            if event.is_down and is_on_picture and not setup.task and self.step.title in ("Masks", "Reach"):
                self.act("enter")
            if setup.task and (is_on_picture or not event.is_down):
                setup.task.click(point, event.is_down)
        elif isinstance(event, KeyPress) and setup.task and event.chord not in ("f11", "ctrl+q"):
            if event.chord == "escape":
                setup.task, self.app.screens.venue = None, setup.venue
            elif not (event.is_repeat and event.chord == "enter"):
                setup.task.press(event.chord)
        elif isinstance(event, KeyPress) and setup.wall and event.chord == "escape":
            setup.wall = None
        elif isinstance(event, KeyPress) and event.chord in ("left", "right") and self.step.repeats:
            self.act(event.chord)
        elif isinstance(event, KeyPress) and event == KeyPress("escape", is_repeat=True):
            pass  # it has closed a page, and must not end the program too
        else:
            return super().on_event(event)
        self._finish_task()
        return True

    def update(self) -> None:
        setup, pointer = self.setup, self.app.window.pointer
        setup.camera.follow = self.step.only_for or setup.follow  # under auto, a step shows what it sets
        setup.camera.any_colour = bool(setup.task and setup.task.any_colour)
        if isinstance(setup.task, Marking) and pointer and pointer != self._pointer:
            setup.task.move(setup.picture.point(pointer))
        elif isinstance(setup.task, Aligning):
            setup.task.drag()
        self._pointer = pointer
        if setup.task:
            setup.task.watch(setup.camera.scan, self.app.now)
        self._finish_task()
        self.app.screens.pattern = setup.wall.pattern_for(self.step) if setup.wall else None
        if setup.camera.scan and not self._is_camera_kept:
            self._is_camera_kept = True
            setup.keep_camera()

    def overlay(self) -> None:
        (width, height), em, setup = imgui.get_io().display_size, imgui.get_font_size(), self.setup
        steps = setup.steps()
        if not setup.wall and steps[self.row].title != "Try it":
            left = (PANEL_WIDTH + 2) * em
            setup.picture.draw(setup.camera, (left, em, width - left - em, height - 5 * em), (0.5, 0))
        if setup.task:
            setup.task.draw()
        if setup.wall and self.app.screens.wall and self.app.screens.is_window_public:
            imgui.set_next_window_pos((width / 2, height / 2), pivot=(0.5, 0.4))  # clear of the corners
        else:
            imgui.set_next_window_pos((em, em))
        imgui.set_next_window_size((PANEL_WIDTH * em, 0))
        imgui.begin("calibrate", flags=imgui.WindowFlags.NO_DECORATION | imgui.WindowFlags.NO_MOVE)
        imgui.text("Set up the projectors" if setup.wall else "Set up this room")
        imgui.separator()
        for row, step in enumerate(() if setup.wall and setup.task else steps):
            if (
                imgui.selectable(f"{step.title.replace('#', ' '):.16}##{row}", row == self.row)[0]
                and not setup.task
            ):
                self.row = row
            imgui.same_line(7.5 * em)
            imgui.text_colored(ACCENT, step.state)
        imgui.separator()
        imgui.push_text_wrap_pos(0)
        self._draw_advice(steps[self.row])
        imgui.pop_text_wrap_pos()
        imgui.end()

    def _draw_advice(self, step: Step) -> None:
        if task := self.setup.task:
            imgui.push_font(None, 1.35 * imgui.get_style().font_size_base)  # to be read from across the room
            imgui.text_colored(PROMPT, task.prompt)
            imgui.pop_font()
            imgui.text_disabled("Ctrl+Z undoes a move." if self.setup.wall else "Esc cancels.")
            return
        imgui.text(step.advice)
        imgui.spacing()
        for chord, (words, deed) in step.actions.items():
            if imgui.button(f"{chord.title()}: {words}"):
                self.app.attempt(deed)
        imgui.separator()
        ending = "Esc goes back" if self.setup.wall else "Esc ends"
        imgui.text_disabled(f"Up and Down choose a step. Every change is saved. Ctrl+Z undoes it. {ending}.")

    def _finish_task(self) -> None:
        if (task := self.setup.task) and task.is_done:
            self.setup.task = None
            task.finish()
