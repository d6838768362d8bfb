"""From what the camera sees to facts: how the table differs from the record, and whose tile it is."""
