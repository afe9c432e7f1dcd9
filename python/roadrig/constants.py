"""Constants that several layers need."""

GRAVITY = 9.80665
"""Standard gravity, in m/s^2."""

PEDAL_TIME = 0.004
"""Seconds in which a pedal moves. A true jump would be half a step out, and cost the master its order."""
