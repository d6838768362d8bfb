"""The `tableref` command."""
