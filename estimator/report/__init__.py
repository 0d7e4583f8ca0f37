"""What a fit tells its user: the summary and the diagnostic plot."""
