"""The windows. They draw from one seat's snapshot, and send its moves back."""
