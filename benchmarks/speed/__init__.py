"""Times each feature through each interface that users call, beside its floor."""
