"""Plots, tables and controls that several figures share."""
