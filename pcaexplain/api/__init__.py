"""The Python interface: thin joins between the layers."""
