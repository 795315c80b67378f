"""Where sightings come from. Nothing here imports graphics."""
