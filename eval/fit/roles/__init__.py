"""Fit the networks that tell figures and margins from body text."""
