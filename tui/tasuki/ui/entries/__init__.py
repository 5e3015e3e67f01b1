"""Adding, finishing, snoozing, editing and compacting entries."""
