"""What has happened since an entry was written: the list behind the card's few lines."""
