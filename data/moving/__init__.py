"""Moving whole servers between databases. The running bot imports none of it."""
