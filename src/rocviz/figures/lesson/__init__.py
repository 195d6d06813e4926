"""The lesson's figures, one to a file."""
