"""Class lists, groups, rounds and the class file."""
