"""The static activity library: blocks and kits as web pages."""
