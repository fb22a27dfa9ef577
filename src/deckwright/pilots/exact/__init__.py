"""Best play over every draw, with no sampling."""
