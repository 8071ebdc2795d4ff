"""Lettering, cards and diagrams, as pictures in millimetres that can be measured."""
