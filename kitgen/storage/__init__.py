"""Files and folders: reading within limits, locking, and changing a folder whole."""
