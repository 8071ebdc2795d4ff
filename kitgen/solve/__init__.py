"""Numbered deals, solvers and levels. Nothing found here is trusted until play/ replays it."""
