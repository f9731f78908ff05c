"""Removing what nothing uses, and erasing a case or an author for good."""
