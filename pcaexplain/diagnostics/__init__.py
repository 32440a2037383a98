"""The statistics that the record of an analysis adds to a trace."""
