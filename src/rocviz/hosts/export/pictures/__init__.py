"""Figures as SVG, PNG, PDF and GIF files, drawn by the page's own code in a headless browser."""
