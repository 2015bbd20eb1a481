"""All that the apps stand on. It imports no app, and nothing else of `config`."""
