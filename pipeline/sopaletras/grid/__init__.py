"""Pixels become lattices, where a grid may be. Nothing is decided here."""
