"""Measuring an amount of water with unmarked jugs."""
