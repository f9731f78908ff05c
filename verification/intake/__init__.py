"""From files to records. `reading` is the way in, and `formats` says which module reads which file."""
