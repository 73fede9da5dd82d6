"""Thresholds for testing conclusions and comparing runs. No figure is computed from them."""

# The limits within which the first article's conclusions hold
NEAR_PERFECT = 0.98
FEW_FLAGGED = 0.1
FLAT_CURVE = 0.05
WEAK_CORRELATION = 0.3
USEFUL_AUC = 0.7

# Pinning
FLOAT_TOLERANCE = 0.002
"""A new run whose floats are this close to the pinned ones (relatively, above 1) is the same."""
