"""The staff's pages. `pages.py` puts them together."""
