"""The pictures that are not boards: brackets, graphs, podiums and tables."""
