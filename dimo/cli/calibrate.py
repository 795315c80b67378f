"""`dimo calibrate`: sets up the camera on site."""

from dimo.cli import options


def calibrate(
    camera: options.CameraSource = None,
    follow: options.Follow = None,
    size: options.Size = "1280x720",
    count: options.Count = "100k",
    seconds: options.Seconds = None,
    monitor: options.Monitor = None,
    fullscreen: options.Fullscreen = False,
) -> None:
    """Set up the camera, the screen and any projectors for this room, and save them as the venue."""
    from contextlib import closing

    from dimo.inputs.camera import Camera
    from dimo.inputs.feeds import public_name
    from dimo.ui import wiring
    from dimo.ui.calibration.screen import CalibrationScreen
    from dimo.venue import load_venue, venue_path

    venue, shown, pixels = load_venue(), options.chosen_preset("ribbons", None), options.parse_size(size)
    wiring.check_monitor(monitor)
    venue = venue.with_changes(monitor=monitor or venue.monitor).told_to_follow(follow)
    # With no --camera the screen opens anyway, since it is where a missing camera gets replaced.
    with (
        wiring.open_app(
            shown, pixels, count=count, monitor=venue.monitor, fullscreen=fullscreen, greets=False
        ) as app,
        closing(Camera(camera, venue, required=camera is not None)) as source,
    ):
        screen = app.add(CalibrationScreen(app, venue, source))
        app.run(seconds)
    if venue_path().exists():
        print(f"The venue is saved in {venue_path()}")
        print(f"The exhibit will use {public_name(screen.setup.venue.camera or 'the first camera')}")
