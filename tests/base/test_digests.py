import hashlib
import random

from tasuki.base.digests import sha256_hex


def test_it_is_the_hash_that_the_journal_has_always_used():
    data = random.Random(1).randbytes(300_000)
    for size in (*range(260), 4095, 4096, 65_537, len(data)):
        assert sha256_hex(data[:size]) == hashlib.sha256(data[:size]).hexdigest()
