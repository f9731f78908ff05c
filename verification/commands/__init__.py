"""The batch commands, which need no server and no database."""
