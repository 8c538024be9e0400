"""A writer for each format. Each is imported only when it is asked for."""
