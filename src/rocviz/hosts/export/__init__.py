"""Pages as HTML files that need no server."""
