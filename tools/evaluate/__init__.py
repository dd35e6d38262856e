"""Score each stage of the product, on fresh synthetic pages or on a folder
of labels.
"""
