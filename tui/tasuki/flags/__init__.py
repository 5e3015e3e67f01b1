"""Why an entry needs a look: the table of flags, and the rules that entries and cases share."""
