"""Work for the workers. The database is the truth, and a message only says where to look."""
