"""Too few particles for veils would be smoothed into blobs. With more light each, they stay sparks."""

SHARP = 400_000  # the light, in all, at which a lone particle stands out from the noise of counting


def spark_light(count: float, enough: float) -> float:
    """The light for each of `count` particles: 1 from `enough` up, and smoothly more below that."""
    return min(max((enough / count) ** 3, 1.0), SHARP / min(count, enough))
