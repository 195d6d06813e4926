"""The gettext catalogues, and what reads them. A message's ID is its English text."""
