"""The figures of a user's own data."""
