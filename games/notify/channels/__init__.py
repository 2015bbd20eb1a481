"""One file for each way to reach someone."""
