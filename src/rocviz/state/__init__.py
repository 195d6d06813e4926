"""`param` classes: the one place for each parameter's default, bounds, label and documentation."""
