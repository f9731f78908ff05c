"""Models, and the runs that train them."""
