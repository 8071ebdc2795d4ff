"""One function for each thing that a host can do: a request in, a result out.

A command prints nothing. It raises its problems, returns its notices, and reports to `progress`.
"""
