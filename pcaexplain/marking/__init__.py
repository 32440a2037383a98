"""Marking a solution: its answers against the true ones, and against its own earlier ones."""
