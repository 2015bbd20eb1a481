"""What `/meta` tells about this installation. Apps add their part from `AppConfig.ready`."""

limits: dict[str, int] = {}
features: set[str] = set()


def add_limits(**named: int) -> None:
    limits.update(named)


def add_feature(name: str) -> None:
    features.add(name)
