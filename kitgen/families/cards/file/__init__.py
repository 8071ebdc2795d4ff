"""A card game's file: its `schema`, how names `resolve`, and the checks on its `consistency`."""
