"""How each kind of film is compressed."""

from typing import NamedTuple

USUAL = {"preset": "veryfast", "crf": "17"}
# As faithful in a third of the time, but a larger file. The three extras keep blocks out of dark veils.
LARGE = {"preset": "ultrafast", "crf": "19", "deblock": "0:0", "8x8dct": "1", "aq-mode": "1"}
LARGE_PIXELS = 2560 * 1440
LOOP_COARSENESS = 20  # x264's quantiser, where 1 is the finest


class Codecs(NamedTuple):
    picture: str
    options: dict[str, str]
    pixels: str
    sound: str


def codecs_for(suffix: str, size: tuple[int, int], loop_frames: int = 0) -> Codecs:
    if suffix == ".mov":  # 422 HQ
        return Codecs("prores_aw", {"profile": "3", "vendor": "apl0"}, "yuv422p10le", "pcm_s24le")
    options = LARGE if size[0] * size[1] > LARGE_PIXELS else USUAL
    return Codecs("libx264", _looping(loop_frames) if loop_frames else dict(options), "yuv420p", "aac")


def _looping(frames: int) -> dict[str, str]:
    """H.264's small errors last from frame to frame, and at the seam they would all change at once.

    So the first frame is almost exact, and the last ones become so by degrees.
    """
    steps = min(LOOP_COARSENESS - 1, frames // 2)
    zones = "/".join(
        f"{frames - 1 - step},{frames - 1 - step},q={1 + step * (LOOP_COARSENESS - 1) // steps}"
        for step in range(steps)
    )
    # A key frame's quantiser is 6 less for each doubling of ipratio, and no zone may go below that.
    parameters = f"ipratio={2 ** ((LOOP_COARSENESS - 1) / 6):.2f}:scenecut=0:zones={zones}"
    return {"preset": "superfast", "qp": str(LOOP_COARSENESS), "x264-params": parameters}
