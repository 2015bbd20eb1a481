"""What the apps share. It imports no app, and nothing else of `config`."""
