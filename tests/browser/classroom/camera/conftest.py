import pytest

from tests.browser.camera import launch_with_camera


@pytest.fixture(scope="module")
def video_path(tmp_path_factory):
    """The file that the fake camera plays."""
    return tmp_path_factory.mktemp("camera") / "video.y4m"


@pytest.fixture(scope="module")
def browser(playwright, video_path):
    with launch_with_camera(playwright, video_path) as browser:
        yield browser
