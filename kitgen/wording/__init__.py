"""Rules and moves as plain sentences, for the sheets and the site alike."""
