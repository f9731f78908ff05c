"""From files to records, with one module for each family of formats."""
