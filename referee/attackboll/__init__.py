"""Attackboll: twenty seconds, twelve balls, three baskets."""
