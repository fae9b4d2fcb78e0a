"""The messages of a chouette."""
