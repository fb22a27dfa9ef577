"""One module for each form that a result can take: terminal text, HTML, a chart, JSON and CSV."""
