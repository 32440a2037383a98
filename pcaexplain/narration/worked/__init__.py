"""The worked calculation: each step as why, formula, numbers, result and check."""
