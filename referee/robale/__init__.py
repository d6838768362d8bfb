"""The rules of Zakręcone robale."""
