"""`dimo demo`: a window in which the mouse plays."""

from dimo.cli import options


def demo(
    preset: options.PresetName = "ribbons",
    changes: options.Changes = None,
    count: options.Count = "auto",
    size: options.Size = "1280x720",
    seed: options.Seed = 0,
    seconds: options.Seconds = None,
    camera: options.CameraSource = None,
    follow: options.Follow = None,
    ghosts: options.Ghosts = None,
    tuio: options.TuioAddress = None,
    inputs: options.OwnInputs = None,
    osc: options.OscAddress = None,
    listen: options.Listen = None,
    midi: options.MidiName = None,
    monitor: options.Monitor = None,
    sound: options.Sound = None,
    speaker: options.Speaker = None,
    osc_out: options.OscOut = None,
    fullscreen: options.Fullscreen = False,
    dress: options.Dress = None,
) -> None:
    """Open a window. The mouse is a player, and ghosts keep it company."""
    from dimo.control.commands.playing import call_ghosts
    from dimo.presets.dressing import Dressing, load_dressing
    from dimo.show.wearing import check_dressing
    from dimo.ui import wiring
    from dimo.ui.pointer import Pointer
    from dimo.venue import load_venue

    shown, pixels = options.chosen_preset(preset, changes), options.parse_size(size)
    check_dressing(dressing := load_dressing(dress) if dress else Dressing())
    wiring.check_monitor(monitor)
    with wiring.open_app(
        shown, pixels, count=count, seed=seed, monitor=monitor, fullscreen=fullscreen
    ) as app:
        app.show.dress(dressing)
        has_visitors = camera is not None or tuio is not None or bool(inputs)
        app.control.send("option", call_ghosts, ghosts)
        app.inputs.ghosts_with_visitors = 0 if has_visitors else 1
        app.add(Pointer(app, waits_for_motion=has_visitors))
        if camera is not None:
            wiring.add_camera(app, camera, load_venue().told_to_follow(follow))
        for option in options.named_inputs(inputs, tuio):
            app.inputs.open(option)
        if osc is not None:
            wiring.add_osc(app, osc)
        if listen is not None:
            wiring.add_music(app, listen)
        if midi is not None:
            wiring.add_midi(app, midi)
        if osc_out is not None:
            wiring.add_osc_out(app, osc_out)
        wiring.add_sound(app, sound, speaker)
        wiring.add_tuning(app)
        app.run(seconds)
