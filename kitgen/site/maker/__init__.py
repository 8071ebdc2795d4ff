"""The maker page: kitgen itself, packed to run in a browser."""
