"""Builds the static site: `npm run site`."""
