"""A case in one zip, which anyone can check and compute again. docs/casework.md describes its files."""
