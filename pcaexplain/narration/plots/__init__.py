"""Pictures, from plain arrays. Matplotlib loads only when one of them is drawn."""
