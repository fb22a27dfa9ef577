"""What a card is and does."""
