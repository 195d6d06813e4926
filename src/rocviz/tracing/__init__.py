"""Turns NumPy code into JavaScript, by recording what it does to placeholders."""
