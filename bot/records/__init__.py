"""The formats that other backgammon programs read and write."""
