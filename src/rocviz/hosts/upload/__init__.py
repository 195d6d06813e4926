"""The served lesson's form for a visitor's own data."""
