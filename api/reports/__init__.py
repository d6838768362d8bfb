"""Reports: what an owner saves when the referee was wrong, and how one is run again."""
