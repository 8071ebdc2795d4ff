"""Sorting one stack by turning over its top part."""
