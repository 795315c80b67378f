"""Tuning a look, with no window: sliders, history, mutation, saving and reloading."""
