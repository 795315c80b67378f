"""The window, its loop, and the parts that plug into it."""
