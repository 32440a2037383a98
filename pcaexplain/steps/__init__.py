"""PCA as pure functions in textbook order. They fill a `Trace`; no prose lives here."""
