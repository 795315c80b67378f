"""What belongs to a room and not to a preset: the camera, its calibration and the screens."""

from dimo.venue.calibration import MAX_AREAS, Area, Baton, Calibration, Corners, Point
from dimo.venue.projectors import Projector
from dimo.venue.venue import FOLLOW, Venue, load_venue, save_venue, venue_path, venue_text

__all__ = ["MAX_AREAS", "Area", "Baton", "Calibration", "Corners", "Point", "Projector"]
__all__ += ["FOLLOW", "Venue", "load_venue", "save_venue", "venue_path", "venue_text"]
