"""Timelines and linkings. They say where to look, and are no evidence."""
