import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageCms, ImageDraw

from dimo import DimoError
from dimo.render.lettering import Typeface, lettering, rows_of
from dimo.render.logo import logo_stamp

FACE = Typeface("", ())
ORANGE = (240, 110, 20)


def inked(text, room=(2000, 400)):
    return lettering(text, FACE, 40, room, "", False).pixels[..., 3] > 100


def test_arabic_joins_and_runs_from_the_right_with_its_digits_in_order():
    assert cv2.connectedComponents(inked("سلم").astype(np.uint8))[0] - 1 == 1
    line = inked("سلم 120").astype(np.float32)
    face = Typeface("", ["س"])
    digits = (lettering("120", face, 40, (2000, 400), "", False).pixels[..., 3] > 100).astype(np.float32)
    likeness = cv2.matchTemplate(line, digits[:, 20:-20], cv2.TM_CCOEFF_NORMED)
    assert likeness.max() > 0.9 and likeness.argmax() == pytest.approx(20, abs=1)


def test_a_row_that_starts_in_latin_keeps_its_paragraphs_direction():
    rows = rows_of("سلم سلم dimo سلم", FACE, 40, 190)
    assert [(row.text[:4], row.direction) for row in rows][1] == ("dimo", "rtl")


def test_chinese_wraps_anywhere_but_before_its_punctuation():
    text = "挥动手臂，看看颜色。欢迎来玩，dimo很好！" * 2  # noqa: RUF001
    for width in range(100, 400, 40):
        rows = [row.text for row in rows_of(text, FACE, 20, width)]
        assert "".join(rows) == text and sum("dimo" in row for row in rows) == 2
        assert len(rows) > 1 and not any(row[0] in "，。！" for row in rows)  # noqa: RUF001


@settings(max_examples=12)
@given(
    st.lists(
        st.sampled_from(["Wave ", "Unbroken" * 6, "欢迎", "\n", "e\u0301", "\t", "سلم \n", "12"]), max_size=30
    )
)
def test_any_words_fit_their_room(words):
    text = "".join(f"\n{word}" if "س" in word else word for word in ["a", *words])
    width, height = lettering(text, FACE, 20, (300, 150), "", False).size
    assert width <= 305 and height <= 160


def ring(ground, colour=ORANGE):
    picture = Image.new("RGBA", (400, 300), ground)
    ImageDraw.Draw(picture).ellipse((50, 50, 149, 149), colour)
    return picture


def stamp_of(picture, path, is_on_paper=False, **options):
    picture.save(path, **options)
    return logo_stamp(path, (1000, 1000), 1, is_on_paper).pixels.astype(int)


def test_a_logo_is_the_same_however_it_was_saved(tmp_path):
    clear, on_white = ring((0, 255, 0, 0)), ring("white").convert("RGB")
    plain = stamp_of(clear, tmp_path / "a.png")
    assert plain.shape == (150, 150, 4) and tuple(plain[75, 75]) == (*ORANGE, 255) and not plain[0, 0].any()
    assert abs(stamp_of(clear.quantize(), tmp_path / "b.png") - plain).mean() < 2
    plated = stamp_of(on_white, tmp_path / "c.png")
    assert tuple(plated[96, 5]) == (255,) * 4 and tuple(plated[96, 96]) == (*ORANGE, 255)
    for name, picture in (("d.JPG", on_white), ("e.jpeg", on_white.convert("CMYK"))):
        stamp = stamp_of(picture, tmp_path / name, quality=85)
        assert stamp.shape == pytest.approx(plated.shape, abs=4)
        assert tuple(stamp[96, 96]) == pytest.approx((*ORANGE, 255), abs=4)


def test_a_logos_colour_profile_is_heeded(tmp_path):
    """This one has sRGB's red and green exchanged."""
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"----").replace(b"gXYZ", b"rXYZ").replace(b"----", b"gXYZ")
    stamp = stamp_of(ring((0, 0, 0, 0)), tmp_path / "a.png", icc_profile=swapped)
    assert tuple(stamp[75, 75]) == pytest.approx((110, 240, 20, 255), abs=2)


@pytest.mark.parametrize(("colour", "is_on_paper"), [("black", False), ("navy", False), ("white", True)])
def test_a_logo_gets_a_plate_only_where_it_would_vanish(tmp_path, colour, is_on_paper):
    logo, path = ring((0, 0, 0, 0), colour), tmp_path / "a.png"
    plated = stamp_of(logo, path, is_on_paper)
    assert abs(plated[96, 5, 1] - plated[96, 96, 1]) > 200 and plated[96, 5, 3] == 255
    assert stamp_of(logo, path, not is_on_paper).shape == (150, 150, 4)


def test_an_empty_or_vector_logo_is_refused(tmp_path):
    with pytest.raises(DimoError, match="wholly transparent"):
        stamp_of(Image.new("RGBA", (9, 9)), tmp_path / "a.png")
    (path := tmp_path / "a.svg").write_text("<svg/>")
    with pytest.raises(DimoError, match="Use a PNG or JPEG"):
        logo_stamp(path, (100, 100), 1, False)
