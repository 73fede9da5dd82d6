"""OCR output formats: `registry` tells them apart, and `words` gives their words. Internal."""
