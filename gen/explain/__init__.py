"""Why a request is impossible, and what would mend it."""
