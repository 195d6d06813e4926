"""The served app and the notebook component. No other folder touches Panel."""
