"""Parts of a sentence: things, amounts, conditions, costs and events."""
