"""What the user asked for, as frozen typed values."""
