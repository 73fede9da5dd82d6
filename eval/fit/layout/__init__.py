"""Fitting the layout's networks on real pages."""
