"""What the studio does outside the server: these run in its workers, in the project's folder."""
