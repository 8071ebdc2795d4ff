"""Languages, and the text that sheets share: captions, deal names and commands."""
