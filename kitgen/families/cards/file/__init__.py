"""From a card game's file to a Game: how names `resolve`, and the checks on its `consistency`."""
