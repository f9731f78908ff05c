"""One module for each model family, and the catalog of kinds."""
