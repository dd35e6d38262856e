"""A class's sheets help each other, and those that are no pupil's are set aside."""
