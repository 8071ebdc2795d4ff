"""Draw the PDFs. Nothing outside this package imports ReportLab."""
