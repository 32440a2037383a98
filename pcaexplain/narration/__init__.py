"""Every sentence, formula and plot, once: results become a `Document`."""
