"""What `dimo calibrate` shows and does."""
