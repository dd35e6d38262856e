"""A class's sheets: those of one puzzle help each other, and those that are no pupil's
are set aside.
"""
