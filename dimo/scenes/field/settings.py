"""The field's settings. The screen is 840 units high; a spacing is the usual distance between neighbours."""

from dimo.gpu.source import Defines
from dimo.scenes import Stage
from dimo.settings import Choice, Number

# The state machine: for each way out of a state, its meaning and its rate for a host, a gossip and a loner.
TYPES = ("host", "gossip", "loner")
TRANSITIONS = {
    "joins": ("stops roaming and listens, on finding company", (8.0, 8.0, 3.0)),
    "speaks": ("stops listening and speaks", (0.3, 0.9, 0.1)),
    "pauses": ("stops speaking and listens", (0.8, 0.7, 1.5)),
    "leaves": ("walks out of a conversation", (0.008, 0.06, 0.04)),
    "hurries": ("stops speaking and takes fresh news elsewhere", (0.05, 1.2, 0.5)),
    "returns": ("looks for company again after walking out", (1.0, 1.0, 0.5)),
}
SHARES = (0.45, 0.4, 0.15)

SETTINGS = (
    Number("field.step", 1.5, "The mean length of a step", (0, 20), (0, 5), "units"),
    Number("field.turn", 8.0, "The largest turn in a tick, to either side", (0, 180), (0, 45), "°"),
    Number("field.accord", 0.0, "How far neighbours draw the same turns; 0 is independent", (0, 1)),
    Number("field.repulsion", 0.0, "How hard the field pushes; below 0 it pulls", (-5, 20), (-1, 6)),
    Number("field.attraction", 0.0, "The pull of the spots that others face; 0 for none", (0, 10), (0, 3)),
    Number("field.show_size", 0.1, "The glow of the size of the field's vector sum", (0, 10), (0, 2)),
    Number("field.show_sum", 0.05, "The glow of its sum of sizes", (0, 10), (0, 2)),
    Number("field.show_direction", 0.0, "The glow of its direction, in the palette", (0, 10), (0, 2)),
    Number("field.show_contours", 0.3, "The brightness of its contours", (0, 10), (0, 2)),
    Number("field.show_attraction", 1.0, "The glow of the attraction", (0, 10), (0, 3)),
    Number("field.show_particles", 1.0, "How much the particles themselves show", (0, 1)),
    Number("field.contours", 6.0, "How close together the contours are", (0.5, 60), (1, 30), log=True),
    Choice("field.colour_by", "heading", "What picks a particle's colour", ("heading", "grain", "rumour")),
    Choice("field.body", "point", "A particle's shape", ("point", "bubble", "petal")),
    Number("field.body_size", 0.4, "The radius of a bubble or petal", (0.05, 1.2), unit="spacings"),
    Number("field.radius", 3.0, "How far a particle's field reaches", (0.5, 12), (0.5, 6), "spacings"),
    Number("field.rim", 0.5, "The share of that radius over which it fades out", (0.1, 1)),
    Number(
        "field.softening",
        0.5,
        "Within this distance it levels off",
        (0.1, 2),
        (0.2, 1),
        "spacings",
        rebuilds=True,
    ),
    Number(
        "field.least_spacing",
        30.0,
        "Packed closer than this, points count as shares of one, and bodies turn to motes",
        (4, 120),
        unit="units",
        log=True,
        rebuilds=True,
    ),
    Number("field.step_spread", 1.0, "How far a step may differ from the mean, as a share of it", (0, 1)),
    Number("field.accord_size", 800.0, "The size of the patterns in accord", (50, 3000), None, "units", True),
    Number("field.drag", 0.1, "The share of its drift that a particle loses each tick", (0.01, 1), log=True),
    Number("field.player_radius", 120.0, "How far a player is felt", (10, 1000), (30, 400), "units", True),
    Number("field.lure", 0.0, "How sharply walkers turn to circle a player", (0, 30), (0, 8), "°/tick"),
    Number("field.stir", 0.5, "How much a player sweeps particles along and round", (0, 5), (0, 2)),
    Number("field.melt", 0.0, "How much a player shakes them", (0, 10), (0, 3)),
    Number(
        "field.carry",
        0.0,
        "How far a wake in the air carries particles with it",
        (0, 2),
        (0, 1),
        mutates=False,
    ),
    Number(
        "field.flare",
        0.0,
        "How brightly they flare in a wake, in its player's colour",
        (0, 40),
        (0, 12),
        mutates=False,
    ),
    Number(
        "field.heat",
        0.0,
        "How white the points in a fresh wake are, before they cool to its colour",
        (0, 1),
        mutates=False,
    ),
    Number(
        "field.charge", 0.0, "How strong a field a wake lays down of its own", (0, 40), (0, 12), mutates=False
    ),
    Number(
        "field.gather",
        0.0,
        "The share of points that a stroke draws to its path",
        (0, 1),
        (0, 0.3),
        mutates=False,
    ),
    Number(
        "field.reach", 0.33, "How far ahead the spot that a particle faces is", (0, 2), (0, 1), "spacings"
    ),
    Number("field.attraction_radius", 0.65, "How far that spot pulls", (0.3, 4), (0.3, 2), "spacings"),
    Number("field.crowd", 5.0, "The size of group above which members soon leave", (2, 50), (2, 10)),
    Number("field.belief", 4.0, "How readily a listener takes up a rumour", (0, 60), (0, 10), "/s"),
    Number("field.memory", 55.0, "How long a rumour lasts from its start", (3, 270), unit="s"),
    *(
        Number(f"field.{kind}_share", share, f"The share of particles that are {kind}s", (0, 1))
        for kind, share in zip(TYPES, SHARES, strict=True)
    ),
    *(
        Number(f"field.{kind}_{way}", rates[n], f"How soon a {kind} {meaning}", (0, 30), (0, 10), "/s", True)
        for n, kind in enumerate(TYPES)
        for way, (meaning, rates) in TRANSITIONS.items()
    ),
)


def airy(stage: Stage) -> Defines:
    """Compiles the air in only for a look that answers it."""
    return (("AIRY", int(any(stage.values[f"field.{name}"] for name in ("carry", "flare", "gather")))),)
