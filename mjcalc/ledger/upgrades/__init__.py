"""The migrations, and all code that reads rows of an older format."""
