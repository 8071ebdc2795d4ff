"""What each sheet says, as blocks. One module is one sheet, but for the three that all share."""
