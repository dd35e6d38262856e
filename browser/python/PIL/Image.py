"""ReportLab imports Pillow, and needs it only for pictures.

Our sheets and keys have none.
"""
