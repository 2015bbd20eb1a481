"""What `/meta` tells about this installation. Apps add their part from `AppConfig.ready`."""

limits: dict[str, int] = {}
features: set[str] = set()
