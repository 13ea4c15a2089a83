"""The recipe of the embedded models (extra `train`). See docs/models.md."""
