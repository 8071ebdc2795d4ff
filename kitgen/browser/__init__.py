"""The maker page's front end, which Pyodide runs: read the form, call one command, report."""
