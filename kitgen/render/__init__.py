"""Lay blocks out as tagged PDFs. Nothing outside this package imports ReportLab."""
