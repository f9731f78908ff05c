"""Authors, exhibits, documents and populations."""
