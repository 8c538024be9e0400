"""The browser player: one HTML file that needs no server and no network."""
