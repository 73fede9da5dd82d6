"""What is made of a result: the reports and baselines."""
