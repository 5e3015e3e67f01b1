from tasuki.base.short_command import short_command
from tasuki.system.spelling import real_path


def test_a_place_is_remembered_only_meanwhile(tmp_path):
    link = tmp_path / "link"
    link.symlink_to("one")
    with short_command():
        assert real_path(link).name == "one"
        link.unlink()
        link.symlink_to("two")
        assert real_path(link).name == "one"
    assert real_path(link).name == "two"
