"""The studio: a page in the browser that is one more edge on the same specs."""
