"""The plain facts that tell one play from another."""
