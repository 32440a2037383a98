"""Problems with tidy answers, built backwards from their eigenvalues."""
