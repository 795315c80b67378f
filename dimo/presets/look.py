"""The settings that every scene shares: its palette, and how its light becomes a picture."""

from dimo.settings import Choice, Glsl, Number, Text, Toggle

SETTINGS = (
    Glsl(
        "look.palette",
        "cosine",
        "The palette: a built-in one, or a GLSL file beside the preset",
        built_in="palettes",
        used_by="render/palette.comp",
    ),
    Number("look.palette_shift", 0.0, "Where on the palette the colours start", (-1, 1), unit="turns"),
    Number("look.exposure", 0.0, "Brightness, on top of the automatic exposure", (-5, 6), (-3, 3), "stops"),
    Number("look.trails", 0.0, "How long light lingers", (0, 10), (0, 1), "s", log=True),
    Number("look.bloom", 0.1, "How much light spreads as a wide glow", (0, 1), (0, 0.6)),
    Number("look.particle_size", 0.0, "A particle's width; 0 is the finest", (0, 30), (0, 12), "px at 1080p"),
    Number(
        "look.smoothing", 1.0, "How far sparse particles melt into veils; 0 shows each one", (0, 4), (0, 2)
    ),
    Number("look.clarity", 0.5, "Holds bright cores down so that their structure shows", (0, 1)),
    Number("look.vividness", 0.0, "Takes the grey out where many colours overlap", (0, 1)),
    Number("look.glow", 1.0, "The brightness of the players' own glows", (0, 4), (0, 2)),
    Number(
        "look.streak", 0.0, "A visitor's streak; at 0, no rings either", (0, 1), (0, 0.5), "s", mutates=False
    ),
    Number("look.ghost_glow", 0.8, "A ghost's glow, beside a visitor's", (0, 1), mutates=False),
    Number("look.ghost_tint", 0.0, "How far ghosts wear the palette's colours", (0, 1), mutates=False),
    Number(
        "look.stand_ins",
        0.0,
        "The height of a figure for each player, while no body shows; the screen is 2",
        (0, 2),
        mutates=False,
    ),
    Choice(
        "look.curve",
        "soft",
        "The tone curve: soft keeps hues, film burns them out, reinhard is extended Reinhard, linear clips",
        ("soft", "film", "reinhard", "linear"),
    ),
    Number("look.white", 14.0, "The light that the curve takes to white", (1, 1000), (2, 200), log=True),
    Toggle("look.auto_exposure", True, "Whether exposure follows the picture"),
    Number(
        "look.highlights",
        5.0,
        "The share of the screen that is exposed as bright",
        (0.05, 50),
        None,
        "%",
        True,
    ),
    Choice(
        "look.finish", "light", "Light on black, or dark pigment on paper", ("light", "paper"), mutates=False
    ),
    Number("look.pigment", 0.0, "How much pigment the paper takes", (-3, 3), unit="stops", mutates=False),
    Toggle("look.suits_paper", True, "Whether a playlist on paper shows it", mutates=False),
)
WORDS = (
    Text("words.hint", "", "What to do, for someone who steps up"),
    Text("words.caption", "", "What it shows, in one line"),
)
