"""Files and data frames become a `Table`."""
