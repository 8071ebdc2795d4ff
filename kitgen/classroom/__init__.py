"""Groups, rounds and the class file."""
