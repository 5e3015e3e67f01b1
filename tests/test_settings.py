import pytest

from tasuki.base.errors import Refusal
from tasuki.store.settings import load_user_config


def test_a_configured_client_joins_the_default_ones(home):
    assert load_user_config().clients == {"claude": ("claude",), "codex": ("codex",)}
    config = home / ".config/tasuki/config.toml"
    config.parent.mkdir(parents=True)
    config.write_text("[clients]\nclaude = \"'/my tools/claude' --model x\"\n")
    assert load_user_config().clients == {"claude": ["/my tools/claude", "--model", "x"], "codex": ("codex",)}
    config.write_text("[clients]\nclaude = []\n")
    with pytest.raises(Refusal, match=r"clients\.claude"):
        load_user_config()
