"""The log as a document: HTML, Markdown or CSV."""
