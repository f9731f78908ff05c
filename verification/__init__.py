"""Authorship verification, usable from a notebook. Nothing here knows of Django."""
