"""What each sheet says, as a document of blocks. One module is one sheet."""
