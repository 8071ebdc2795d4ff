"""Help for authors: start an activity file, and check one."""
