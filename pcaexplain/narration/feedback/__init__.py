"""What a marked paper or class is told."""
