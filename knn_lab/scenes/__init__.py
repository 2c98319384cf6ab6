"""A scene, the model that it stands for, and the link that stores it."""
