"""The answers that the board looks up: worked out, packed and cached. No Streamlit here."""
