"""What every endpoint shares: errors, JSON, paging, limits and the schema. It imports no app."""
