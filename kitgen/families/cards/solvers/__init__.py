"""The solvers. Each says which rules it supports."""
