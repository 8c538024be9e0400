"""The cover of a printed book: drawn in its style, or the publisher's own."""
