"""The record of an analysis: findings first, then the calculation."""
