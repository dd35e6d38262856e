"""Chromium lays out every page from a template, and tells where each letter went."""
