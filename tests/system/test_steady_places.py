from tasuki.system.spelling import real_path
from tasuki.system.steady_places import steady_places


def test_a_place_is_remembered_only_meanwhile(tmp_path):
    link = tmp_path / "link"
    link.symlink_to("one")
    with steady_places():
        assert real_path(link).name == "one"
        link.unlink()
        link.symlink_to("two")
        assert real_path(link).name == "one"
    assert real_path(link).name == "two"
