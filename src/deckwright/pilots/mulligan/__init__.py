"""Which opening hands are kept, and what goes to the bottom."""
