"""What every layer may use: errors, words, pictures, and writing a file safely."""
