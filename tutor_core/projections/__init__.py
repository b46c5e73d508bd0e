"""What is worked out from each turn as it commits, so that the console need not read the whole log."""
