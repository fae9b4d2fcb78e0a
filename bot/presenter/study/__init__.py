"""What the engine has to say."""
