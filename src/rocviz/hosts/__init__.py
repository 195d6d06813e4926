"""Puts figures in front of a reader: as an HTML file, a served lesson or a Panel component."""
