"""Pictures: a plain scene goes in, PNG bytes come out. No rule is decided here."""
