"""The commands that need the site's home and database."""
