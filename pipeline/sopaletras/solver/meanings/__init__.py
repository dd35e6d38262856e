"""The language model of `--clues`.

Its download is the only use that the product makes of the network.
"""
