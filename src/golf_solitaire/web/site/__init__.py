"""The page's files, served or written to a folder."""
