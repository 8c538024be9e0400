"""Reading the letters of a picture. All of it needs the extra `scan`."""
