"""The playground's panels."""
