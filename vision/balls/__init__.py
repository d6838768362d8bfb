"""Finding balls in pictures, and watching them land in baskets."""
