"""The full-screen views, on Textual."""
