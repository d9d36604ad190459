"""Our drawings, as SVG. The page, the printed sheets and notebooks all use these."""

from piramides.art.notebook import svg

__all__ = ["svg"]
