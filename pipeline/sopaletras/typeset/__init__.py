"""A PDF's own text, in the place of the stages that read pixels, or as a
check on them.
"""
