"""What staff do. The admin and the commands call the same functions, and each logs itself."""
