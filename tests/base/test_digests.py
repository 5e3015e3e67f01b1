import hashlib
import random

from tasuki.base.digests import digest, sha256_hex
from tasuki.base.short_command import short_command


def test_it_is_the_hash_that_the_journal_has_always_used():
    data = random.Random(1).randbytes(300_000)
    for size in (*range(260), 4095, 4096, 65_537, len(data)):
        assert sha256_hex(data[:size]) == hashlib.sha256(data[:size]).hexdigest()


def test_versions_of_one_size_are_told_apart():
    versions = [b"one", b"two", b"one", b"six", b"ten", b"two", b""]
    with short_command():
        assert list(map(digest, versions)) == [hashlib.sha256(one).hexdigest()[:32] for one in versions]
