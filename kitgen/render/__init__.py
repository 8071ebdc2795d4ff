"""Lay documents out as pages, and write those as tagged PDFs."""
