"""How a line of print lies in its strip.

The line reader is trained on strips of these proportions.
"""

# In heights of a capital, which leaves room for accents and descenders.
STRIP_HEIGHT = 1.68
BASELINE = 0.78  # in strip heights, from the top
END_MARGIN = 0.65  # in heights of a capital, at each end
USUAL_PITCH = 0.78  # in heights of a capital, from one character to the next
# 1 would give every font the usual pitch, and 0 would leave each as it is.
EVENING_POWER = 0.7
STRETCH_RANGE = (0.55, 1.9)


def stretch_for(pitch: float) -> float:
    """How much wider to make a line with this pitch, to bring it nearer the usual."""
    stretch = (USUAL_PITCH / pitch) ** EVENING_POWER
    return min(max(stretch, STRETCH_RANGE[0]), STRETCH_RANGE[1])
