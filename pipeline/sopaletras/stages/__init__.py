"""The stages of one page, in order: `page` goes from a file to a reading, and `solving`
from that to a result.
"""
