"""Cases, comparisons and their history."""
