"""The pilot that plays only to pay one cost."""
