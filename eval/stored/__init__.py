"""The types that declarations, results and records are stored as. Internal."""
