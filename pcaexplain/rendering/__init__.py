"""A `Document` becomes files. Nothing here knows about PCA."""
