"""The page factory.

texts ─ layout, in Chromium ─▶ a page and its truth ─ pen, camera ─▶ a picture
"""
