"""What is made of a result: the report, mended files and comparisons."""
