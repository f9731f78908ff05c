"""Files on their way in: read on a worker, previewed, then stored as the user says."""
