"""The HTML report, in which a person reviews the findings."""
