"""What a committed change tells others."""
