"""A photo's sheets as a scanner would give them: straight, cropped and evenly lit."""
