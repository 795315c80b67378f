"""The swarm's settings. The screen is 840 units high, and a tick is 1/60 s."""

from functools import partial

from dimo.presets import Preset
from dimo.settings import Choice, Font, Glsl, Number, Picture, Text, Toggle, Whole

_body = partial(Number, mutates=False)  # with nobody there, that would change nothing


def returns_home(preset: Preset) -> bool:
    return ".home" in preset.snippets["force"].code


def uses_picture(preset: Preset) -> bool:
    """Whether the look has any use for its picture or text."""
    return "picture" in (preset.values["swarm.birth"], preset.values["swarm.colour_by"]) or returns_home(
        preset
    )


def uses_font(preset: Preset) -> bool:
    return uses_picture(preset) and not preset.values["swarm.picture"]


SETTINGS = (
    Number("swarm.pull", 4000.0, "How hard a player pulls from afar", (0, 1e6), (200, 50_000), log=True),
    Number(
        "swarm.max_accel",
        0.25,
        "The hardest that one player pulls",
        (0.001, 20),
        (0.02, 3),
        "units/tick²",
        True,
    ),
    Number("swarm.max_speed", 9.0, "The speed limit", (0.01, 100), (0.5, 30), "units/tick", True),
    Number("swarm.swirl", 0.0, "A sideways pull, as a share of the straight one", (-10, 10), (-1, 1)),
    Number(
        "swarm.lifetime",
        8.0,
        "How long until a particle is born again; 0 is for ever",
        (0, 3600),
        (0, 20),
        "s",
        morphs=False,
    ),
    Number("swarm.colour_cycles", 1.0, "How fast colours run through the palette", (0, 20), (0, 2), log=True),
    Choice(
        "swarm.colour_by",
        "speed_x_acceleration",
        "What picks a particle's colour",
        ("speed_x_acceleration", "speed", "heading", "age", "birth", "player", "picture", "thread"),
    ),
    Number("swarm.colour_spread", 0.0, "How much cohorts differ in colour", (0, 1), unit="turns"),
    Number("swarm.ring", 0.0, "Inside this distance a player pushes away", (0, 1000), (0, 200), "units"),
    Number(
        "swarm.softening",
        60.0,
        "Inside about this distance the pull levels off",
        (0, 1000),
        (0, 200),
        "units",
    ),
    Number("swarm.variation", 0.0, "How much particles differ in how they feel the pull", (0, 1)),
    Number(
        "swarm.drag",
        0.0,
        "The share of its speed that a particle loses each tick",
        (0, 1),
        (0, 0.1),
        log=True,
    ),
    Number("swarm.wake", 0.0, "How much a moving player drags particles along", (0, 10), (0, 2)),
    Number("swarm.carry", 0.0, "How far the air carries particles; 1 is all the way", (0, 2), (0, 1.2)),
    Number("swarm.flare", 0.0, "How much brighter they are in a fresh wake", (0, 50), (0, 12), log=True),
    Number("swarm.tint", 0.0, "How far they take the colour of whoever left that wake", (0, 1)),
    Number("swarm.turbulence", 0.0, "The push of drifting currents", (0, 5), (0, 0.5), "units/tick²", True),
    Number(
        "swarm.turbulence_size", 700.0, "The size of those currents", (20, 5000), (100, 2000), "units", True
    ),
    Toggle("swarm.explosions", False, "Whether the pull swells to double and then lets go"),
    Number(
        "swarm.explosion_period", 18.0, "The time between explosions", (2, 600), (4, 40), "s", mutates=False
    ),
    Glsl(
        "swarm.force",
        "pull",
        "The force: a built-in one, or a GLSL file beside the preset",
        built_in="forces",
        used_by="scenes/swarm/step.comp",
    ),
    Whole("swarm.symmetry", 1, "How many copies are drawn round the centre", (1, 24), (1, 12)),
    Toggle(
        "swarm.crosses",
        False,
        "Whether births and life grow with a wide wall, so that the swarm still crosses it",
        mutates=False,
    ),
    Toggle("swarm.mirror", False, "Whether each copy has a mirror image"),
    Choice(
        "swarm.birth",
        "band",
        "The shape that particles are born in",
        ("band", "sheet", "ring", "edge", "players", "picture"),
    ),
    Whole("swarm.cohorts", 30, "How many groups take turns to be born", (1, 1000), (1, 300), log=True),
    Number("swarm.birth_size", 700.0, "A band's length, or a ring's diameter", (0, 3000), (0, 1500), "units"),
    Number(
        "swarm.birth_width", 100.0, "The width of a band, ring or edge", (0, 1000), (0, 300), "units", True
    ),
    Number("swarm.birth_angle", 270.0, "The side that an edge is on; 270 is the bottom", (0, 360), unit="°"),
    Whole("swarm.threads", 0, "How many strands a cohort is combed into; 0 for none", (0, 500), (0, 60)),
    Number("swarm.thread_tightness", 0.5, "How fine those strands are", (0, 1)),
    Number(
        "swarm.stir", 1.3, "The speed of the currents that a cohort is born in", (0, 30), (0, 6), "units/tick"
    ),
    Number("swarm.throw", 0.0, "The speed at which it leaves its shape", (-30, 30), (-8, 8), "units/tick"),
    Number("swarm.orbit", 0.0, "Its speed round the players; 1 is a circular orbit", (-3, 3), (-1.5, 1.5)),
    Number(
        "swarm.fade_in",
        0.15,
        "The share of its life that a particle takes to appear",
        (0.001, 0.5),
        mutates=False,
    ),
    Number(
        "swarm.fade_out", 0.35, "The share of its life that it takes to vanish", (0.001, 1), mutates=False
    ),
    Number(
        "swarm.motion_blur",
        0.5,
        "The share of a frame that the shutter is open",
        (0, 4),
        (0, 2),
        mutates=False,
    ),
    Number(
        "swarm.sparse_lines",
        1.0,
        "Where particles are few, how far they draw narrow lines; 0 keeps broad veils",
        (0, 1),
        mutates=False,
    ),
    Number(
        "swarm.starlight",
        0.0,
        "The light of a few bright particles, beside that of all the rest",
        (0, 10),
        (0, 4),
        log=True,
    ),
    Number("swarm.stars", 5000.0, "How many of them there are", (100, 1e6), (200, 50_000), log=True),
    Text("swarm.text", "dimo", "The words that a picture birth spells, where no picture is named"),
    Font("swarm.font", "", "A font file for those words, beside the preset", is_used=uses_font),
    Picture(
        "swarm.picture",
        "",
        "An image file beside the preset; it shows once swarm.birth is picture",
        is_used=uses_picture,
    ),
    Number(
        "spray.light",
        0.0,
        "The light of what a player sheds into the air; 0 is none",
        (0, 100),
        (0, 30),
        log=True,
    ),
    Choice(
        "spray.shape", "veil", "The shape that it is shed in", ("veil", "threads", "rays", "rings", "sparks")
    ),
    Whole(
        "spray.strands",
        8,
        "Its pleats or threads, or its rays, rings or bursts to half a screen",
        (1, 200),
        (1, 40),
    ),
    Number("spray.width", 45.0, "How far it reaches to each side", (0, 400), (0, 120), "units"),
    Number("spray.throw", 0.0, "The speed at which it spreads", (-30, 30), (-3, 3), "units/tick"),
    Number("spray.lifetime", 2.5, "How long it lasts", (0.1, 20), (0.5, 6), "s"),
    Number("spray.obeys", 1.0, "How much it feels the force that moves the swarm", (0, 2), (0, 1)),
    Number("spray.colour", 0.0, "Where on the palette it starts", (-1, 1), unit="turns"),
    Number("spray.colour_spread", 0.25, "How far along the palette it runs", (-2, 2), (-1, 1), "turns"),
    Number("spray.tint", 0.0, "How far it takes its player's colour instead", (0, 1)),
    Number("spray.heat", 0.0, "How near to white it starts, before it cools to those colours", (0, 1)),
    _body("body.part", 0.0, "How firmly a body turns particles aside; 1 lets none through", (0, 1)),
    _body("body.cling", 0.0, "How hard its outline draws them", (0, 5), (0, 1), "units/tick²"),
    _body("body.reach", 40.0, "From how far it does those two", (1, 160), unit="units"),
    _body("body.grip", 0.0, "How quickly those that touch it take its own speed", (0, 1)),
    _body("body.heap", 0.0, "How deep they lie on top of it", (0, 100), (0, 60), "units"),
    _body("body.pour", 0.0, "The share of particles that are born on a body", (0, 1)),
    _body("body.fill", 0.0, "The share of those that are born inside it, and not on its outline", (0, 1)),
    _body("body.throw", 0.0, "The speed at which they leave it", (-30, 30), (-3, 3), "units/tick"),
    _body("body.spray", 1.0, "The share of its spray that a player sheds while a body shows", (0, 1)),
    _body("body.light", 0.0, "How much brighter particles are inside it", (-8, 5), (-4, 4), "stops"),
    _body("body.rim", 0.0, "How much brighter they are on its outline", (0, 50), (0, 12)),
    _body("body.tint", 0.0, "How far they take its colour there", (0, 1)),
    _body("body.colour", 0.0, "Where on the palette that colour is", (-1, 1), unit="turns"),
    _body("body.relief", 0.0, "How far it seems to raise those that cross it", (-100, 100), (0, 50), "units"),
)
