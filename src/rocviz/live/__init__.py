"""Turns a NumPy function that draws into a figure that runs in the browser. It knows nothing about ROCs."""
