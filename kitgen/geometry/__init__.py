"""Millimetres, and no drawing. The origin is a sheet's top left corner, and y runs down."""
