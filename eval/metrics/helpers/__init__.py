"""Probes that several metrics share, and scorers that are too long for a metric's file."""
