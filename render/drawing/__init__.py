"""What every picture is drawn with: fonts, names, shapes, the palette and PNG."""
