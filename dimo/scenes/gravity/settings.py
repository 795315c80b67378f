"""The gravity scene's settings. G is 1, and the first galaxy has a mass of 1 and a scale length of 1."""

from functools import partial

from dimo.settings import Choice, Colour, Number, Toggle, Whole

MODELS = ("collision", "galaxy", "cluster", "kepler")
PARTS = ("all", "first", "second", "discs", "bulges", "bound", "unbound")
_of_air = partial(Number, mutates=False)  # these do nothing while air.stir is 0

SETTINGS = (
    Number("gravity.dt", 0.005, "The time that one step covers", (1e-7, 1), (0.0005, 0.1), log=True),
    Number("gravity.player_mass", 0.6, "A player's mass", (0, 1000), (0.01, 20), log=True),
    _of_air("gravity.starbirth", 0.0, "How bright the gas and stars that a hand sows are", (0, 20), (0, 4)),
    _of_air("gravity.ignition", 0.0, "How much stars and knots flare in a fresh wake", (0, 100), (0, 20)),
    _of_air("gravity.sway", 0.0, "How far the air bends the galaxies, which spring back", (0, 4), (0, 2)),
    _of_air("gravity.afterglow", 4.0, "How long what a hand has sown lasts", (0.2, 30), (1, 10), "s"),
    Number("gravity.softening", 0.12, "Inside about this distance a pull levels off", (0, 10), (0, 0.5)),
    Toggle(
        "gravity.soften_few",
        False,
        "Whether softening grows with the gaps between fewer than 100,000 bodies",
        mutates=False,
    ),
    Choice("gravity.colour_by", "origin", "What picks a star's colour", ("origin", "speed_x_acceleration")),
    Number("gravity.dust", 1.0, "How dark the dust lanes are", (0, 10), (0, 3)),
    Number("gravity.nebulae", 1.0, "How bright the star-forming knots are", (0, 10), (0, 3)),
    Number(
        "gravity.stars", 1.0, "How bright the stars that show one by one are", (0, 1000), (0, 20), log=True
    ),
    Number("gravity.haze", 1.0, "How bright the light of all the rest is", (0, 10), (0, 3)),
    Number("gravity.youth", 1.0, "How much brighter and bluer stars are where they crowd", (0, 1)),
    Number(
        "gravity.grain",
        1.0,
        "How bright one body may be as a point; the rest glows",
        (0.1, 100),
        (0.1, 10),
        log=True,
    ),
    Number(
        "gravity.smoothness",
        0.0,
        "How far the light of few bodies is drawn out along the arms",
        (0, 1),
        mutates=False,
    ),
    Number("gravity.sky", 1.0, "How bright the stars behind are", (0, 10), (0, 3)),
    Colour("gravity.core_colour", (1.0, 0.85, 0.66), "The colour of old stars, in bulges and inner discs"),
    Colour("gravity.first_colour", (0.5, 0.7, 1.0), "The colour of the first galaxy's disc"),
    Colour("gravity.second_colour", (1.0, 0.7, 0.42), "The colour of the second galaxy's disc"),
    Colour("gravity.nebula_colour", (1.0, 0.42, 0.6), "The colour of the knots"),
    Colour(
        "gravity.hot_colour",
        (0.18, 0.78, 1.0),
        "The colour of the hottest gas that a hand sows",
        mutates=False,
    ),
    Number(
        "gravity.colour_cycles",
        0.15,
        "How fast speed x acceleration runs through the palette",
        (0, 5),
        (0, 1),
    ),
    Toggle("gravity.shared_mass", False, "Whether a crowd weighs no more than one player", mutates=False),
    Number("gravity.ghost_mass", 0.05, "A ghost's mass, as a share of a player's", (0, 1)),
    Number("gravity.player_size", 0.12, "A player's softening, in half screens", (0.01, 1), (0.03, 0.4)),
    Number(
        "gravity.lifetime",
        0.0,
        "When a run fades into a new one; 0 is never",
        (0, 86400),
        (0, 600),
        "s",
        morphs=False,
    ),
    Number(
        "gravity.wear",
        0.0,
        "After so much play, a run is renewed once people leave; 0 is never",
        (0, 86400),
        (0, 300),
        "s",
        morphs=False,
        mutates=False,
    ),
    Toggle("gravity.renew", True, "Whether a run that players have scattered fades into a new one"),
    Whole("gravity.steps", 1, "How many steps a tick holds", (0, 100), (0, 10)),
    Number(
        "gravity.longest_dt", 0.0, "A slow frame joins its steps into ones up to this long", (0, 1), (0, 0.1)
    ),
    Choice(
        "gravity.solver", "auto", "How pulls are summed; auto goes by the count", ("auto", "direct", "tree")
    ),
    Number("gravity.tolerance", 1e-3, "The tree's error for each node", (1e-5, 0.1), (1e-4, 1e-2), log=True),
    Choice("gravity.model", "collision", "What a run starts as", MODELS, restarts=True),
    Whole("gravity.leaders", 0, "If not 0, only this many bodies pull", (0, 8192), (0, 1000), restarts=True),
    Number("gravity.halo", 0.0, "The orbital speed in a fixed dark halo; 0 for none", (0, 5), (0, 1.5)),
    Number(
        "gravity.hole", 0.0, "The mass of a black hole in the first galaxy", (0, 10), (0, 0.5), restarts=True
    ),
    Number("gravity.bulge", 0.2, "The share of a galaxy's stars in its bulge", (0, 1), restarts=True),
    Number("gravity.arms", 0.0, "How strong the two arms that a disc starts with are", (0, 1), restarts=True),
    Number("gravity.warmth", 0.0, "Random motion in a disc, beside orbital speed", (0, 1), restarts=True),
    Number("gravity.mass_spread", 0.0, "How much a galaxy's stars differ in mass", (0, 1), restarts=True),
    Number(
        "gravity.first_tilt", 0.35, "The first disc's tilt about x", (-7, 7), (0, 3.2), "rad", restarts=True
    ),
    Number("gravity.second_tilt", 1.2, "The second disc's tilt", (-7, 7), (0, 3.2), "rad", restarts=True),
    Number("gravity.mass_ratio", 0.5, "The second galaxy's mass", (0.01, 1), restarts=True),
    Number("gravity.separation", 20.0, "How far apart they start, along x", (1, 200), (5, 30), restarts=True),
    Number("gravity.offset", 2.0, "How far apart they start, along y", (-100, 100), (0, 12), restarts=True),
    Number(
        "gravity.approach", 0.8, "How fast they close; 1 is escape speed", (0, 5), (0, 1.5), restarts=True
    ),
    Number("gravity.eccentricity", 0.5, "Of the two-body orbit", (0, 0.99), restarts=True),
    Number("view.turn", 0.0, "The view's angle about the z axis", (-180, 180), unit="°"),
    Number("view.tilt", 0.0, "Its angle from looking down the z axis", (-180, 180), unit="°"),
    Number("view.roll", 0.0, "Its angle about the line of sight", (-180, 180), unit="°"),
    Number(
        "view.portrait_roll",
        0.0,
        "What is added to that on an upright screen",
        (-180, 180),
        unit="°",
        mutates=False,
    ),
    Number("view.zoom", 1.0, "Magnification, on top of the framing", (0.01, 1000), (0.2, 20), log=True),
    Number("view.pan_x", 0.0, "How far right of the action it looks, in half screens", (-100, 100), (-2, 2)),
    Number("view.pan_y", 0.0, "How far above the action it looks", (-100, 100), (-2, 2)),
    Number("view.drift", 12.0, "How far it sways by itself", (0, 90), (0, 45), "°"),
    Toggle("view.follow", True, "Whether it keeps the action framed"),
    Number(
        "view.closest", 1.0, "The least half height that framing gives", (0.001, 1000), (0.5, 20), log=True
    ),
    Number(
        "view.spin",
        0.0,
        "A rotating frame's rate about z, for each unit of time",
        (-100, 100),
        (-2, 2),
        "rad",
    ),
    Choice("view.only", "all", "Which bodies are shown", PARTS),
)
