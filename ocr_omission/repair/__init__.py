"""`repair`: copies of the output, with the edits that the page makes certain."""
