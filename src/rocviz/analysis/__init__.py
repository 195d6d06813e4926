"""Estimates from data, and the checks on that data. Plain NumPy, free to branch and sort."""
