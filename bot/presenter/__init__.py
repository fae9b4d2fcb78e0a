"""A match as words, a scene and the choices open. It knows no front end."""
