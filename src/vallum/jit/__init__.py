"""What lets one set of rules run both as plain Python and compiled by Numba."""
