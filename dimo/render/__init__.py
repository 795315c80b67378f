"""From linear light to a picture, and from pictures to files."""
